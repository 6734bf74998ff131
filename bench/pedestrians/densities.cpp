// Speed against density, beside that of measured people.
#include <array>

#include "bench/pedestrians/standards.h"
#include "simd/angles.h"

namespace throng::pedestrians {
namespace {

struct Sample {
  double density, speed;  // people a square metre, m/s
};

// From PedPy's uni-directional runs, in a corridor 1.8 m wide.
constexpr std::array<Sample, 6> kMeasured{
    {{0.49, 1.31}, {1.11, 1.16}, {1.63, 0.98}, {2.10, 0.62}, {2.44, 0.40}, {3.08, 0.29}}};
constexpr double kSpeedTolerance = 0.15;  // m/s

// Straight between samples, and level beyond them.
double measured_speed(double density) {
  std::size_t i = 1;
  while (i + 1 < kMeasured.size() && kMeasured[i].density < density) ++i;
  const Sample& low = kMeasured[i - 1];
  const Sample& high = kMeasured[i];
  return low.speed +
         (high.speed - low.speed) * clamp((density - low.density) / (high.density - low.density), 0.0, 1.0);
}

// Fills the corridor to `density`, and gives what its measuring area saw.
Sample walk_at(tools::Scenario scenario, double density) {
  tools::Group& crowd = scenario.groups.at(0);
  const tools::Bounds floor = crowd.spawn_box.value_or(tools::Bounds{});
  const Vec3d metres = (floor.high - floor.low) * 0.01;
  crowd.count = static_cast<std::size_t>(std::lround(density * metres.x * metres.y));
  const tools::AreaCount seen = run_trial(scenario).measures.areas.at(0);
  return {seen.density(), seen.speed()};
}

std::string text_of(const Sample& sample) {
  return fixed(sample.speed, 2) + " m/s at " + fixed(sample.density, 2) + "/m²";
}

// Against people at the density that the area saw, which drifts from the one that was set.
Row compare(const std::string& test, const std::string& set_up, const Sample& ours) {
  const double theirs = measured_speed(ours.density);
  return {test, set_up, text_of(ours), "people: " + fixed(theirs, 2) + " ± " + fixed(kSpeedTolerance, 2),
          abs(ours.speed - theirs) <= kSpeedTolerance};
}

}  // namespace

Rows narrow_corridor_speeds(const SetUps& set_ups) {
  Rows rows;
  for (const Sample& sample : kMeasured) {
    rows.push_back(compare("Calibration", "80 x 1.8 m filled to " + fixed(sample.density, 2) + "/m²",
                           walk_at(set_ups.load("density-narrow"), sample.density)));
  }
  return rows;
}

Rows wide_corridor_speeds(const SetUps& set_ups) {
  Rows rows;
  double last_speed = HUGE_VAL;
  for (const double density : {0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0}) {
    const Sample ours = walk_at(set_ups.load("density-wide"), density);
    const std::string set_up = "Shortened to 80 x 4 m and 20 s; " + fixed(density, 1) + "/m²";
    rows.push_back(
        density <= kMeasured.back().density
            ? compare("RiMEA 4", set_up, ours)
            : Row{"RiMEA 4", set_up, text_of(ours), "slower than the last", ours.speed < last_speed});
    last_speed = ours.speed;
  }
  return rows;
}

Rows single_file_speeds(const SetUps& set_ups) {
  struct Band {
    double per_metre, least, most;  // the 10th and 90th percentiles of measured speeds, m/s
  };
  constexpr std::array<Band, 6> kBands{{{0.5, 0.71, 1.39},
                                        {0.9, 0.45, 1.10},
                                        {1.1, 0.32, 0.84},
                                        {1.5, 0.11, 0.49},
                                        {1.9, 0.05, 0.31},
                                        {2.5, 0.02, 0.22}}};
  constexpr double kRingLength = 32;  // m
  Rows rows;
  for (const auto& [per_metre, least, most] : kBands) {
    tools::Scenario scenario = set_ups.load("single-file");
    const auto people = static_cast<std::size_t>(std::lround(per_metre * kRingLength));
    // Each crowd has an equal arc, anticlockwise from +X. Random places would not fit so many.
    for (tools::Group& arc : scenario.groups) arc.count = 0;
    for (std::size_t i = 0; i < people; ++i) {
      tools::Group& arc = scenario.groups[i * scenario.groups.size() / people];
      arc.places.push_back(direction_of(360.0 * static_cast<double>(i) / static_cast<double>(people)) *
                           (100 * kRingLength / (2 * kPi)));
      ++arc.count;
    }
    const double speed = run_trial(scenario).measures.areas.at(0).speed();
    rows.push_back({"RiMEA 16", "Single file on a ring, " + fixed(per_metre, 1) + "/m",
                    fixed(speed, 2) + " m/s", fixed(least, 2) + " to " + fixed(most, 2),
                    is_within(speed, least, most)});
  }
  return rows;
}

}  // namespace throng::pedestrians
