#include "tools/measure/measures.h"

#include <utility>

namespace throng::tools {
namespace {

// Feet count from this far (cm) below a line's lower end to this far above its higher.
constexpr double kLineHeadroom = 100;

bool is_open(const Measure& measure, double time) {
  return time > measure.from + kSameTime && time <= measure.until + kSameTime;
}

bool crosses(const Stride& stride, const Bounds& line) {
  const auto side_of = [](const Vec3d& from, const Vec3d& to, const Vec3d& point) {
    return cross(to - from, point - from).z > 0;
  };
  return side_of(line.low, line.high, stride.from) != side_of(line.low, line.high, stride.to) &&
         side_of(stride.from, stride.to, line.low) != side_of(stride.from, stride.to, line.high) &&
         stride.to.z >= min(line.low.z, line.high.z) - kLineHeadroom &&
         stride.to.z <= max(line.low.z, line.high.z) + kLineHeadroom;
}

bool holds(const Bounds& box, const Vec3d& point) { return min(max(point, box.low), box.high) == point; }

}  // namespace

double AreaCount::density() const {
  const Vec3d size = (area->place.high - area->place.low) * 0.01;
  return seconds > 0 ? person_seconds / seconds / (size.x * size.y) : 0;
}

Measures::Measures(const Scenario& scenario) : exits(scenario.exit_names.size()) {
  for (const Measure& measure : scenario.measures) {
    if (measure.is_line) lines.push_back({&measure});
    if (!measure.is_line) areas.push_back({&measure});
  }
  for (const Group& group : scenario.groups) travellers += group.stages.empty() ? 0 : group.count;
}

void Measures::count_time(double time, double seconds) {
  for (AreaCount& count : areas) count.seconds += is_open(*count.area, time) ? seconds : 0;
}

void Measures::observe(std::span<const Stride> strides, double time, double seconds) {
  for (LineCount& count : lines) {
    if (!is_open(*count.line, time)) continue;
    for (const Stride& stride : strides) {
      if (!crosses(stride, count.line->place)) continue;
      if (stride.id >= count.has_crossed.size()) count.has_crossed.resize(stride.id + 1);
      if (std::exchange(count.has_crossed[stride.id], 1) != 0) continue;
      if (count.crossings++ == 0) count.first_time = time;
      count.last_time = time;
    }
  }
  for (AreaCount& count : areas) {
    if (!is_open(*count.area, time)) continue;
    for (const Stride& stride : strides) {
      if (!holds(count.area->place, stride.to)) continue;
      count.person_seconds += seconds;
      count.metres += length(flat(stride.to - stride.from)) / 100;
    }
  }
}

}  // namespace throng::tools
