// Set-ups in which people are not in each other's way.
#include <algorithm>

#include "bench/pedestrians/standards.h"

namespace throng::pedestrians {
namespace {

constexpr double kTimeTolerance = 0.05;  // of the time expected

// Of a lone walker at `speed` (cm/s on the level), between the set-up's two lines.
double time_between_lines(tools::Scenario scenario, double speed) {
  scenario.groups.at(0).count = 1;
  scenario.groups[0].speed = {speed, speed, 0, 0};
  const Outcome outcome = run_trial(scenario);
  const std::vector<tools::LineCount>& lines = outcome.measures.lines;
  return std::isnan(outcome.time()) ? NAN : abs(lines.at(1).first_time - lines.at(0).first_time);
}

Row timed(const std::string& test, const std::string& set_up, double time, double expected) {
  return {test, set_up, fixed(time, 1) + " s",
          fixed(expected, 0) + " s, within " + fixed(100 * kTimeTolerance, 0) + "%",
          abs(time - expected) <= kTimeTolerance * expected};
}

}  // namespace

Rows corridor_times(const SetUps& set_ups) {
  constexpr double kLeastTime = 26;
  constexpr double kMostTime = 34;
  const double time = time_between_lines(set_ups.load("corridor"), 133);
  return {{"RiMEA 1", "40 m at 1.33 m/s", fixed(time, 1) + " s", "26 to 34 s",
           is_within(time, kLeastTime, kMostTime)},
          timed("IMO 1", "40 m at 1 m/s", time_between_lines(set_ups.load("corridor"), 100), 40)};
}

// The set speed is along the slope; a profile's stair factors scale the speed seen from above.
Rows stair_times(const SetUps& set_ups) {
  constexpr double kSetSpeed = 100;  // cm/s
  const auto row = [&](const std::string& test, const std::string& way, float throng_profile_def::*factor) {
    const tools::Scenario scenario = set_ups.load("stairs-" + way);
    const Vec3d flight = scenario.measures.at(1).place.low - scenario.measures.at(0).place.low;
    const double speed = kSetSpeed * length(flat(flight)) / length(flight) / (scenario.profiles[0].*factor);
    return timed(test, "10 m " + way + " 30 steps, set to 1 m/s", time_between_lines(scenario, speed),
                 length(flight) / kSetSpeed);
  };
  return {row("RiMEA, IMO 2", "up", &throng_profile_def::stair_up_factor),
          row("RiMEA, IMO 3", "down", &throng_profile_def::stair_down_factor)};
}

Rows start_delays(const SetUps& set_ups) {
  constexpr double kTolerance = 0.5;  // s
  const tools::Scenario scenario = set_ups.load("start-delays");
  const Outcome outcome = run_trial(scenario);
  double worst = std::isnan(outcome.time()) ? NAN : 0;
  for (const Walk& walk : outcome.walks) worst = std::max(worst, abs(walk.set_off_time - walk.start_delay));
  return {{"RiMEA, IMO 5", "10 people wait 10 to 100 s", "worst start " + fixed(worst, 2) + " s out",
           "within 0.5 s", worst <= kTolerance}};
}

Rows drawn_speeds(const SetUps& set_ups) {
  constexpr double kTolerance = 0.03;  // m/s
  const tools::Scenario scenario = set_ups.load("speeds");
  const Outcome outcome = run_trial(scenario);
  double worst = std::isnan(outcome.time()) ? NAN : 0;
  for (const Walk& walk : outcome.walks) {
    const double speed = length(flat(walk.end - walk.start)) / (walk.end_time - walk.set_off_time);
    worst = std::max(worst, abs(speed - walk.free_speed) / 100);
  }
  return {{"RiMEA, IMO 7", "50 people 3 m apart at 0.97 to 1.62 m/s",
           "worst speed " + fixed(worst, 3) + " m/s out", "within 0.03 m/s", worst <= kTolerance}};
}

Rows assigned_exits(const SetUps& set_ups) {
  constexpr double kLastStride = 50;  // cm; a leaver is last seen a tick before it arrives
  const tools::Scenario scenario = set_ups.load("assigned-exits");
  const Outcome outcome = run_trial(scenario);
  std::size_t id = 0;
  std::size_t right = 0;
  for (const tools::Group& group : scenario.groups) {
    const throng_goal& exit = group.stages.at(0).at(0);
    for (std::size_t i = 0; i < group.count; ++i) {
      const double x = outcome.walks[id++].end.x;
      right += is_within(x, exit.corner[0] - kLastStride, exit.opposite[0] + kLastStride) ? 1U : 0U;
    }
  }
  return {{"RiMEA, IMO 10", "23 people, 12 rooms, two exits", std::to_string(right) + " at their own exit",
           "all", right == id && !std::isnan(outcome.time())}};
}

}  // namespace throng::pedestrians
