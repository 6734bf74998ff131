// Set-ups in which crowds queue.
#include <algorithm>

#include "bench/pedestrians/standards.h"

namespace throng::pedestrians {
namespace {

std::string list_of(const std::vector<double>& values, int decimals) {
  std::string text;
  for (const double value : values) text += (text.empty() ? "" : ", ") + fixed(value, decimals);
  return text;
}

bool rises(const std::vector<double>& values) {
  return std::ranges::adjacent_find(values, [](double a, double b) { return !(a < b); }) == values.end();
}

double time_of(const SetUps& set_ups, const std::string& name) {
  return run_trial(set_ups.load(name)).time();
}

// People a second over the first line, provided that everyone gets out.
double flow_of(const Outcome& outcome) {
  return std::isnan(outcome.time()) ? NAN : outcome.measures.lines.at(0).flow();
}

}  // namespace

Rows door_flow(const SetUps& set_ups) {
  constexpr double kLeastFlow = 0.9;
  constexpr double kMostFlow = 1.33;
  const tools::Scenario scenario = set_ups.load("door");
  const Outcome outcome = run_trial(scenario);
  const double flow = static_cast<double>(outcome.walks.size()) / outcome.time();
  return {{"IMO 4", "100 people, 1 m door, `pedestrian_imo`", fixed(flow, 2) + " people/s",
           "0.9 to 1.33, all out", is_within(flow, kLeastFlow, kMostFlow)}};
}

Rows corner(const SetUps& set_ups) {
  const tools::Scenario scenario = set_ups.load("corner");
  const tools::Bounds first_arm = scenario.level.at(0).placed_mesh().bounds();
  const tools::Bounds second_arm = scenario.level.at(1).placed_mesh().bounds();
  bool has_strayed = false;
  const Outcome outcome = run_trial(scenario, [&](const Vec3d& feet) {
    const auto is_over = [&](const tools::Bounds& floor) {
      return flat(min(max(feet, floor.low), floor.high)) == flat(feet);
    };
    has_strayed = has_strayed || !(is_over(first_arm) || is_over(second_arm));
  });
  return {{"RiMEA, IMO 6", "20 people, a corner",
           std::to_string(outcome.measures.arrivals) + " round, " + (has_strayed ? "some" : "none") +
               " in a wall",
           "all round, none in a wall", !std::isnan(outcome.time()) && !has_strayed}};
}

// The time is that of the first crowd, but everyone must arrive.
Rows counterflow(const SetUps& set_ups) {
  std::vector<double> times;
  for (const std::size_t oncomers : {0U, 10U, 50U, 100U}) {
    tools::Scenario scenario = set_ups.load("counterflow");
    scenario.groups.at(1).count = oncomers;
    const Outcome outcome = run_trial(scenario);
    const std::span<const Walk> first(outcome.walks.data(), scenario.groups[0].count);
    times.push_back(std::isnan(outcome.time()) ? NAN : std::ranges::max(first, {}, &Walk::end_time).end_time);
  }
  return {{"IMO 8", "100 people against 0, 10, 50, 100", list_of(times, 0) + " s", "rises", rises(times)}};
}

Rows closed_exits(const SetUps& set_ups) {
  constexpr double kLeastRatio = 1.6;
  constexpr double kMostRatio = 2.4;
  const double four = time_of(set_ups, "hall-four-exits");
  const double two = time_of(set_ups, "hall-two-exits");
  return {{"RiMEA, IMO 9", "1,000 people, four exits, then two",
           list_of({four, two}, 0) + " s: " + fixed(two / four, 2) + " times", "1.6 to 2.4 times",
           is_within(two / four, kLeastRatio, kMostRatio)}};
}

Rows bottlenecks(const SetUps& set_ups) {
  constexpr double kJam = 2;  // people a square metre, above which measured flow falls
  std::vector<double> flows;
  std::vector<double> densities;
  for (const std::string kind : {"80", "100", "120", "long"}) {
    const tools::Scenario scenario = set_ups.load("bottleneck-" + kind);
    const Outcome outcome = run_trial(scenario);
    flows.push_back(flow_of(outcome));
    if (kind == "100")
      densities = {outcome.measures.areas.at(0).density(), outcome.measures.areas.at(1).density()};
  }
  const std::vector<double> by_width{flows[0], flows[1], flows[2]};
  return {{"RiMEA 12", "150 people, two 1 m bottlenecks", list_of(densities, 1) + "/m² before them",
           "a jam (over 2/m²) at the first only", densities[0] > kJam && densities[1] < kJam},
          {"RiMEA 12", "0.8, 1.0, 1.2 m wide", list_of(by_width, 2) + " people/s", "rises", rises(by_width)},
          {"RiMEA 12", "1 m, 5 m long", list_of({flows[1], flows[3]}, 2) + " people/s", "falls",
           flows[3] < flows[1]}};
}

// One chance jam on the flight can hide the difference, so it takes the mean of several crowds.
Rows crowded_stairs(const SetUps& set_ups) {
  constexpr int kCrowds = 5;
  std::vector<double> speeds;
  for (const std::string way : {"up", "down"}) {
    tools::Scenario scenario = set_ups.load("stairs-" + way);
    double& speed = speeds.emplace_back();
    for (int i = 0; i < kCrowds; ++i, ++scenario.groups.at(0).spawn_seed) {
      const Outcome outcome = run_trial(scenario);
      speed += std::isnan(outcome.time()) ? NAN : outcome.measures.areas.at(0).speed() / kCrowds;
    }
  }
  return {{"RiMEA 13", "50 people up 30 steps, 50 down; five of each", list_of(speeds, 2) + " m/s",
           "down is faster", rises(speeds)}};
}

Rows crowded_corner(const SetUps& set_ups) {
  const std::vector<double> times{time_of(set_ups, "route-short"), time_of(set_ups, "route-corner"),
                                  time_of(set_ups, "route-long")};
  return {{"RiMEA 15", "500 people: 44 m, a corner, 56 m", list_of(times, 0) + " s", "rises", rises(times)}};
}

}  // namespace throng::pedestrians
