#include "engine/baking/crossing.h"

#include <algorithm>

namespace throng::engine::baking {
namespace {

constexpr double kSkin = 0.1;         // cm; as sweeps have it
constexpr double kSameHeight = 0.01;  // cm

// Shares of the radius. The first is the rule for steps.
constexpr double kTreadReach = 0.89;
constexpr double kHangReach = 0.99;
constexpr double kCrackReach = 0.15;
// An obstacle keeps the axis farther off than its top could hold it, or the two would seem to join.
constexpr double kLeastStandoff = 0.92;

// What is left of a triangle between planes.
struct Shard {
  std::array<Vec3d, 10> corners;
  std::size_t count;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the rest are never read
  Shard(std::initializer_list<Vec3d> first) : count(first.size()) {
    std::ranges::copy(first, corners.begin());
  }

  // The part where `side(point)` is positive.
  template <class Side>
  [[nodiscard]] Shard where(Side side) const {
    Shard kept(std::initializer_list<Vec3d>{});
    if (count == 0) return kept;
    for_each_side(ring(), [&](const Vec3d& from, const Vec3d& to) {
      const double a = side(from);
      const double b = side(to);
      if ((a > 0) != (b > 0)) kept.corners[kept.count++] = from + (to - from) * (a / (a - b));
      if (b > 0) kept.corners[kept.count++] = to;
    });
    return kept;
  }
  [[nodiscard]] Shard above(double z) const {
    return where([&](const Vec3d& point) { return point.z - z; });
  }
  [[nodiscard]] Shard below(double z) const {
    return where([&](const Vec3d& point) { return z - point.z; });
  }
  [[nodiscard]] std::span<const Vec3d> ring() const { return {corners.data(), count}; }
  // Of one that is a line from above.
  [[nodiscard]] std::array<Vec3d, 2> ends() const {
    const auto farthest_from = [&](const Vec3d& point) {
      return std::ranges::max(ring(), {},
                              [&](const Vec3d& corner) { return length_squared(flat(corner - point)); });
    };
    const Vec3d first = farthest_from(corners[0]);
    return {first, farthest_from(first)};
  }
  [[nodiscard]] Interval heights() const {
    Interval all;
    for (const Vec3d& corner : ring()) all = all.with({corner.z, corner.z});
    return all;
  }
};

// A cap is as wide as this, `beyond` its centre.
double cap_radius(double radius, double beyond) {
  return sqrt(max(square(radius) - square(max(beyond, 0.0)), 0.0));
}

// The upper cap is taken in slices, each as wide as it is where the shard first enters it.
Interval touched(const Shard& shard, bool is_upright, double feet, const Build& build) {
  constexpr std::array kSlices{0.0, 0.35, 0.6, 0.8, 0.93, 1.0};  // radii
  const double radius = build.radius + kSkin;
  const double shoulder = feet + build.height - build.radius;
  Interval blocked;
  if (const Shard body = shard.below(shoulder); body.count > 0) {
    const double short_of_centre = feet + build.radius - body.heights().to;
    const double standoff =
        short_of_centre <= 0 ? radius : max(cap_radius(radius, short_of_centre), kLeastStandoff * radius);
    if (is_upright) return interval_near(body.ends(), standoff);
    blocked = interval_near(body.ring(), standoff);
  }
  for (std::size_t i = 1; i < kSlices.size(); ++i) {
    const Shard rest = shard.above(shoulder + kSlices[i - 1] * build.radius - kSameHeight);
    if (rest.count == 0) break;
    const Shard slice = rest.below(shoulder + kSlices[i] * build.radius);
    if (slice.count == 0) continue;
    blocked = blocked.with(interval_near(slice.ring(), cap_radius(radius, slice.heights().from - shoulder)));
  }
  return blocked;
}

}  // namespace

Interval interval_near(std::span<const Vec3d> polygon, double radius) {
  Interval near;
  for_each_side(polygon, [&](const Vec3d& from, const Vec3d& to) {
    if (abs(to.y) < radius) {
      const double half = sqrt(square(radius) - square(to.y));
      near = near.with({to.x - half, to.x + half});
    }
    const Vec2d side = from_above(to - from);
    if (side.y == 0 || min(from.y, to.y) > radius || max(from.y, to.y) < -radius) return;
    const Vec2d aside = side.to_the_right() * (radius / length(side));
    const double per_y = 1 / side.y;
    for (const double sign : {-1.0, 1.0}) {
      const double share = -(from.y + aside.y * sign) * per_y;
      const double t = from.x + aside.x * sign + side.x * share;
      if (share >= 0 && share <= 1) near = near.with({t, t});
    }
  });
  return near;
}

Build::Build(const NavSize& size)
    : radius(size.radius),
      height(size.height),
      step(size.step_height + kSameHeight),
      hang_reach(kHangReach * radius),
      tread_reach(kTreadReach * radius),
      crest_reach(min(sqrt(1 - square(double{size.walkable_z})), kTreadReach) * radius),
      crack_reach(kCrackReach * radius) {
  const double slope_rise = radius * sqrt(1 - square(double{size.walkable_z})) / size.walkable_z;
  floor_rise = max(step, min(slope_rise, 0.6 * height));
  same_storey = max(step + 1, min(floor_rise + slope_rise, 0.9 * height));
}

Crossing::Crossing(const Face& seen, const Line& line, const Build& build)
    : face(&seen),
      corners{line.seen(seen.corners[0]), line.seen(seen.corners[seen.is_panel ? 3 : 1]),
              line.seen(seen.corners[2])} {
  const double reach = build.radius + kSkin;
  if (seen.is_panel) {
    near = interval_near(std::span(corners).first(2), reach);
    return;
  }
  for_each_side(corners, [&](const Vec3d& from, const Vec3d& to) {
    if (abs(to.y) <= reach) near = near.with({to.x - reach, to.x + reach});
    if (min(from.y, to.y) > reach || max(from.y, to.y) < -reach || from.y == to.y) return;
    const double lean = (to.x - from.x) / (to.y - from.y);
    const auto cross_at = [&](double y, double margin, Interval& interval) {
      const double t = from.x + lean * (y - from.y);
      if ((from.y > y) != (to.y > y)) interval = interval.with({t - margin, t + margin});
    };
    cross_at(-reach, reach, near);
    cross_at(reach, reach, near);
    if (seen.is_floor) cross_at(0, kOverlap, on);
  });
  if (!seen.is_floor) return;
  slope = line.turned(seen.slope);
  z = corners[0].z - dot(slope, from_above(corners[0]));
}

std::pair<double, double> Crossing::contact_at(double t) const {
  const std::array outline{from_above(corners[0]), from_above(corners[1]), from_above(corners[2])};
  const Vec2d contact = nearest_within_outline(outline, Vec2d{t, 0});
  return {corners[0].z + dot(slope, contact - outline[0]), length_squared(contact - Vec2d{t, 0})};
}

Stand Crossing::stand_over(const Interval& stretch, const Build& build) const {
  if (face->is_level()) return Stand::level_at(face->top);
  const double first = height_at(stretch.from);
  const double last = height_at(stretch.to);
  return {min(first, last), max(first, last), z, slope, 2 * build.radius * (abs(slope.x) + abs(slope.y)),
          face->top};
}

Interval Crossing::blocks(const Stand& stand, const Build& build) const {
  Shard whole{corners[0], corners[1], corners[2]};
  if (face->is_panel) {
    const double head = face->corners[1].z;
    const double other_head = corners[2].z;
    if (min(head, other_head) > stand.high + max(stand.dip + build.step, build.radius) &&
        max(corners[0].z, corners[1].z) < stand.low + build.height - build.radius)
      return near;
    whole = {corners[0], {corners[0].x, corners[0].y, head}, corners[2], corners[1]};
  }
  const auto touches = [&](const Shard& shard) {
    return shard.count == 0 ? Interval{} : touched(shard, face->is_upright, stand.low, build);
  };
  if (face->is_floor) return touches(whole.above(stand.high + build.floor_rise));
  const double step = face->allows_step_up ? build.step : kSameHeight;
  const auto over_plane = [&](const Vec3d& point) {
    return point.z - (stand.z + dot(stand.slope, from_above(point)) + step);
  };
  const auto is_plane_lower = [&](const Vec3d& point) {
    return over_plane(point) >= point.z - (stand.top + step) - kSameHeight;
  };
  // On a slope, an obstacle is as high as it stands over the ground at its foot.
  const Interval blocked = touches(whole.where(over_plane));
  return std::ranges::all_of(corners, is_plane_lower) ? blocked
                                                      : blocked.with(touches(whole.above(stand.top + step)));
}

}  // namespace throng::engine::baking
