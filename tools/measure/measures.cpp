#include "tools/measure/measures.h"

#include <cmath>

namespace throng::tools {
namespace {

// Feet count from this far (cm) below a line's lower end to this far above its higher.
constexpr double kLineHeadroom = 100;

constexpr double kNanometresPerCm = 1e7;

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

void Measures::observe(std::span<const Stride> strides, double time, Roster& roster, Tally& tally) const {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!is_open(*lines[i].line, time)) continue;
    for (const Stride& stride : strides) {
      if (crosses(stride, lines[i].line->place) && roster.set_mark(stride.row, Member::kFirstLine + i))
        ++tally.crossings(i);
    }
  }
  for (std::size_t i = 0; i < areas.size(); ++i) {
    if (!is_open(*areas[i].area, time)) continue;
    for (const Stride& stride : strides) {
      if (!holds(areas[i].area->place, stride.to)) continue;
      ++tally.people_in(i);
      tally.nanometres_in(i) +=
          static_cast<std::uint64_t>(std::llround(length(flat(stride.to - stride.from)) * kNanometresPerCm));
    }
  }
}

void Measures::add(Tally& tally, double time, double seconds) {
  arrivals += tally.arrivals();
  unreachable += tally.unreachable();
  respawns += tally.respawns();
  if (tally.arrivals() > 0) last_arrival_time = time;
  for (std::size_t i = 0; i < exits.size(); ++i) exits[i].add(tally.arrivals_at(i), time);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (tally.crossings(i) == 0) continue;
    if (lines[i].crossings == 0) lines[i].first_time = time;
    lines[i].crossings += tally.crossings(i);
    lines[i].last_time = time;
  }
  for (std::size_t i = 0; i < areas.size(); ++i) {
    if (!is_open(*areas[i].area, time)) continue;
    areas[i].seconds += seconds;
    areas[i].person_seconds += static_cast<double>(tally.people_in(i)) * seconds;
    areas[i].metres += static_cast<double>(tally.nanometres_in(i)) / (100 * kNanometresPerCm);
  }
}

}  // namespace throng::tools
