#include "engine/baking/prober.h"

#include <algorithm>

namespace throng::engine::baking {
namespace {

Build slimmed(Build build) {
  constexpr double kBrush = 0.012;  // radii
  const double brush = kBrush * build.radius;
  build.radius -= brush;
  for (double* reach : {&build.hang_reach, &build.tread_reach, &build.crest_reach}) *reach += brush;
  return build;
}

}  // namespace

Prober::Prober(std::span<const Face> faces, const NavSize& size)
    : exact_(faces, Build(size), size.cell),
      lenient_(faces, slimmed(Build(size)), size.cell),
      max_drop_(size.max_drop) {}

bool Prober::joins(const Vec3d& from, const Vec3d& to) {
  const Build& build = lenient_.build();
  const double distance = length(from_above(to - from));
  if (distance < 2 * kLeastSpan) return abs(to.z - from.z) <= build.step;
  const Interval way{0, distance};
  const double room = build.height + build.same_storey;
  const Crossings crossed = lenient_.cross_faces({from_above(from), from_above(to - from) * (1 / distance)},
                                                 way, {min(from.z, to.z) - room, max(from.z, to.z) + room});
  return std::ranges::any_of(lenient_.find_runs(crossed, way), [&](const Run& run) {
    return run.along.holds(way) && abs(run.height_at(0) - from.z) <= build.floor_rise &&
           abs(run.height_at(distance) - to.z) <= build.floor_rise;
  });
}

std::optional<std::pair<double, double>> Prober::drop_from(const Vec3d& brink, const Vec2d& toward) {
  const Build& build = exact_.build();
  const Vec2d direction = unit(toward - from_above(brink));
  // An outline may bulge past its floor.
  const double start = build.radius / 8;
  const double distance = start + length(toward - from_above(brink));
  const Interval end{0.99 * distance, distance};
  const double slack = build.same_storey;
  const Crossings crossed =
      exact_.cross_faces({from_above(brink) - direction * start, direction}, {0, distance},
                         {brink.z - slack - max_drop_, brink.z + slack + build.height});
  const std::span<const Run> runs = exact_.find_runs(crossed, {0, distance});
  double top = HUGE_VAL;
  bool is_walked = false;
  for (const Run& run : runs) {
    const double height = run.height_at(min(run.along.to, distance));
    if (run.along.from > start || abs(height - brink.z) > min(slack, abs(top - brink.z))) continue;
    top = height;
    is_walked = run.along.to >= distance;
  }
  double bottom = -HUGE_VAL;
  for (const Run& run : runs) {
    if (!run.along.holds(end)) continue;
    if (const double height = run.height_at(distance); height < top) bottom = max(bottom, height);
  }
  if (is_walked || top - bottom > max_drop_) return std::nullopt;
  Build falling = build;
  falling.height += top - bottom;
  const auto is_in_the_way = [&](const Crossing* crossing) {
    return !crossing->blocks(Stand::level_at(top), build)
                .within({start + end.to - end.from, distance})
                .empty() ||
           !crossing->blocks(Stand::level_at(bottom), falling).within(end).empty();
  };
  return std::ranges::any_of(crossed, is_in_the_way) ? std::nullopt : std::optional(std::pair(top, bottom));
}

}  // namespace throng::engine::baking
