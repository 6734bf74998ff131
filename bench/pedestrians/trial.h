// Runs one pedestrian set-up to its end, and records what happened.
#pragma once

#include <filesystem>
#include <functional>

#include "tools/simulation/simulation.h"

namespace throng::pedestrians {

// A folder of scenario files, and what to vary in all of them.
struct SetUps {
  std::filesystem::path folder;
  std::uint64_t seed = 0;
  std::optional<double> tick_rate{};

  [[nodiscard]] tools::Scenario load(const std::string& name) const;
};

// From where and when someone last stood before getting under way, to where they were last seen.
struct Walk {
  double start_delay, free_speed;  // s and cm/s, as drawn for this person
  Vec3d start, end;
  double set_off_time = 0, end_time = 0;  // s
};

// Its counts point into the scenario.
struct Outcome {
  tools::Measures measures;
  std::vector<Walk> walks;             // by id
  std::vector<double> crossing_times;  // of the first line, in order

  // Seconds until the last one arrived. Not a number if anyone never did, so that no criterion is met.
  [[nodiscard]] double time() const { return measures.evacuation_time().value_or(NAN); }
};

// `watch` is shown everyone's feet after each tick.
Outcome run_trial(const tools::Scenario& scenario, const std::function<void(const Vec3d&)>& watch = {});

}  // namespace throng::pedestrians
