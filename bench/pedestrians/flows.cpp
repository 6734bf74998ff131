// Flows, beside those of measured people.
#include "bench/pedestrians/standards.h"

namespace throng::pedestrians {
namespace {

// The set-ups only resemble the experiments.
constexpr double kFlowTolerance = 0.25;

struct Experiment {
  const char *name, *set_up;
  double measured;  // people a second
  bool is_fitted;
  double least = 0;  // in place of the tolerance
};

// People a second over the first line, from when a fifth have crossed until four fifths have, if all get out.
double steady_flow(const SetUps& set_ups, const std::string& name) {
  const tools::Scenario scenario = set_ups.load(name);
  const Outcome outcome = run_trial(scenario);
  const std::vector<double>& times = outcome.crossing_times;
  const std::size_t first = times.size() / 5;
  const std::size_t last = 4 * times.size() / 5;
  return std::isnan(outcome.time()) ? NAN
                                    : static_cast<double>(last - first) / (times.at(last) - times.at(first));
}

Rows compare(const SetUps& set_ups, std::initializer_list<Experiment> experiments) {
  Rows rows;
  for (const auto& [name, set_up, measured, is_fitted, least] : experiments) {
    const double flow = steady_flow(set_ups, name);
    const double low = least > 0 ? least : (1 - kFlowTolerance) * measured;
    const double high = (least > 0 ? 1.15 : 1 + kFlowTolerance) * measured;
    rows.push_back({is_fitted ? "Calibration" : "Validation", set_up, fixed(flow, 2) + " people/s",
                    "people: " + fixed(measured, 2) + "; " + fixed(low, 2) + " to " + fixed(high, 2),
                    is_within(flow, low, high)});
  }
  return rows;
}

}  // namespace

Rows exit_flows(const SetUps& set_ups) {
  constexpr double kLeastPerMetre = 1.7;
  return compare(set_ups, {{"exit-50", "0.5 m exit from a room", 1.15, false},
                           {"exit-70", "0.7 m exit from a 1.8 m corridor", 1.72, true},
                           {"exit-95", "0.95 m exit from a 1.8 m corridor", 1.83, true},
                           {"exit-120", "1.2 m exit from a 1.8 m corridor", 2.40, false},
                           {"exit-240", "2.4 m exit from a hall", 6.07, false, 2.4 * kLeastPerMetre},
                           {"exit-500", "5 m exit from a hall", 13.8, true, 5 * kLeastPerMetre}});
}

Rows corridor_flows(const SetUps& set_ups) {
  return compare(set_ups, {{"corner-240", "A right-angled corner, 2.4 m wide", 3.51, true},
                           {"junction", "The stem of a T-junction, 2.4 m wide", 4.0, false},
                           {"counterflow-360", "Counterflow in 3.6 m, both ways", 4.48, true}});
}

Rows stairwell_flows(const SetUps& set_ups) {
  const double narrow = steady_flow(set_ups, "stairwell-120");
  const double wide = steady_flow(set_ups, "stairwell-240");
  return {{"Calibration", "Down a stairwell, 1.2 m wide", fixed(narrow, 2) + " people/s", "0.7 to 1.6",
           is_within(narrow, 0.7, 1.6)},
          {"Calibration", "Down a stairwell, 2.4 m wide", fixed(wide, 2) + " people/s",
           "1.6 to 2.6 times that", is_within(wide / narrow, 1.6, 2.6)}};
}

}  // namespace throng::pedestrians
