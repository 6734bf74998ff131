#include "tools/replay/way_finder.h"

#include <algorithm>

#include "tools/replay/legs.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// The point of a segment that is nearest to `point`.
Vec3d nearest_between(const Vec3d& from, const Vec3d& to, const Vec3d& point) {
  const Vec3d along = to - from;
  if (along == Vec3d{}) return from;
  return from + along * clamp(dot(point - from, along) / length_squared(along), 0.0, 1.0);
}

// All in centimetres.
constexpr double kMeshError = 40;  // how far the mesh may be above or below the floor
constexpr double kOnTheWay = 60;
constexpr double kFarOffTheWay = 800;
constexpr double kAcrossARoom = 2000;

constexpr double kPolygonsInARoom = 50;
constexpr double kRayWork = 0.02;

bool is_about_inside(const Bounds& box, const Vec3d& point) {
  const Vec3d outside = point - min(max(point, box.low), box.high);
  return length(flat(outside)) < 1 && abs(outside.z) < kMeshError;
}

// Places in a box where there may be ground, the likeliest first.
std::array<Vec3d, 4> spots_in(const Bounds& box, const Vec3d& toward) {
  constexpr double kInset = 10;
  const Vec3d size = box.high - box.low;
  const Vec3d inset = min(size * 0.5, Vec3d{kInset, kInset, kInset});
  const auto on_bottom = [&](double share) { return box.low + flat(size) * share + Vec3d{0, 0, inset.z}; };
  return {min(max(toward, box.low + inset), box.high - inset), on_bottom(0.5), on_bottom(0.2),
          on_bottom(0.8)};
}

}  // namespace

Way WayFinder::find(const Vec3d& feet, const throng_goal& goal, const Vec3d& toward) {
  const Bounds box = extent_of(goal);
  if (vector_of(goal.corner) == vector_of(goal.opposite)) {
    Way way = search(feet, vector_of(goal.corner));
    way.arrives = way.arrives || (!way.corners.empty() && is_about_inside(box, way.corners.back()));
    return way;
  }
  const std::array<Vec3d, 4> spots = spots_in(box, toward);
  const double range = clamp(box.high.z - box.low.z, 100.0, 1000.0);
  std::optional<Way> first;
  for (const Vec3d& spot : spots) {
    Vec3d ground{};
    bool is_found = false;
    must(Status::of(throng_find_nearest_points, world_.get(), profile_, for_all(spot), std::size_t{1}, range,
                    into<double>({&ground, 1}), &is_found));
    if (!is_found || !is_about_inside(box, ground)) continue;
    Way way = search(feet, ground);
    if (way.arrives) return way;
    // A second failure makes it unlikely that the first spot was merely on a wall.
    if (first) break;
    first = std::move(way);
  }
  return first ? *first : search(feet, spots[1]);
}

Way WayFinder::search(const Vec3d& feet, const Vec3d& point) {
  throng_path path{};
  std::span<const throng_corner> corners;
  // Someone who has fallen for long enough is out of the range of coordinates.
  const Status found = world_.find_paths(profile_, for_all(feet), for_all(point), {&path, 1}, corners);
  if (found.code() == THRONG_INVALID_ARGUMENT) return {};
  must(found);
  Way way{{}, path.length, path.cause == THRONG_CAUSE_NONE};
  for (const throng_corner& corner : corners) way.corners.push_back(vector_of(corner.point));
  // A search that fails may have been everywhere.
  const bool has_failed = !way.arrives && !way.corners.empty();
  const double everywhere = static_cast<double>(polygons_) / kPolygonsInARoom;
  work_ += 1 + (has_failed ? everywhere : min(square(path.length / kAcrossARoom), everywhere));
  return way;
}

throng_nav_hit WayFinder::cast(const Vec3d& from, const Vec3d& to) {
  throng_nav_hit hit{};
  const Vec3d end = from + cap(flat(to - from), THRONG_MAX_NAV_RANGE / 2);
  must(world_.cast_nav_rays(profile_, for_all(from), for_all(end), {&hit, 1}));
  work_ += kRayWork;
  return hit;
}

void WayFinder::lay_on_ground(Way& way) {
  constexpr double kShortest = 200;
  constexpr std::size_t kMostAdded = 24;
  std::vector<Vec3d>& corners = way.corners;
  const std::size_t most = corners.size() + kMostAdded;
  for (std::size_t i = 0; i + 1 < corners.size() && corners.size() < most;) {
    const Vec3d from = corners[i];
    const Vec3d along = corners[i + 1] - from;
    double worst = kMeshError;
    std::optional<Vec3d> bend;
    for (const double share : {0.25, 0.5, 0.75}) {
      if (length(flat(along)) < kShortest) break;
      const throng_nav_hit hit = cast(from, from + along * share);
      const double error = abs(hit.point[2] - from.z - along.z * share);
      if (hit.blocking || error <= worst) continue;
      worst = error;
      bend = vector_of(hit.point);
    }
    if (bend) {
      corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(i) + 1, *bend);
    } else {
      ++i;
    }
  }
}

// The page picks the next corner in the same way.
bool WayFinder::serves(const Way& way, const Vec3d& feet) {
  double off = HUGE_VAL;
  Vec3d next{};
  for (std::size_t i = 0; i < way.corners.size(); ++i) {
    const double gap = length(nearest_between(way.corners[i > 0 ? i - 1 : 0], way.corners[i], feet) - feet);
    if (gap > off) continue;
    off = gap;
    next = way.corners[i];
  }
  return off <= kOnTheWay ||
         (off <= kFarOffTheWay && length(vector_of(cast(feet, next).point) - next) <= kOnTheWay);
}

}  // namespace throng::tools
