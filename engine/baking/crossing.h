// A face as one line sees it: where along the line it can hold a capsule up, and where it is in the way.
#pragma once

#include "engine/baking/faces.h"

namespace throng::engine::baking {

constexpr double kOverlap = 2e-3;  // cm; so that floors that share an edge leave no gap

struct Interval {
  double from = HUGE_VAL, to = -HUGE_VAL;

  [[nodiscard]] bool empty() const { return from >= to; }
  [[nodiscard]] bool holds(double t) const { return from <= t && t <= to; }
  [[nodiscard]] bool holds(const Interval& other) const { return from <= other.from && other.to <= to; }
  [[nodiscard]] double middle() const { return (from + to) / 2; }
  [[nodiscard]] Interval within(const Interval& other) const {
    return {max(from, other.from), min(to, other.to)};
  }
  [[nodiscard]] Interval with(const Interval& other) const {
    return {min(from, other.from), max(to, other.to)};
  }
};

// In its frame, X runs along it from its origin.
struct Line {
  Vec2d origin, direction;

  [[nodiscard]] Vec2d at(double t) const { return origin + direction * t; }
  [[nodiscard]] Vec2d turned(const Vec2d& v) const { return {dot(direction, v), cross(direction, v)}; }
  [[nodiscard]] Vec3d seen(const Vec3d& point) const {
    return at_height(turned(from_above(point) - origin), point.z);
  }
};

// Where the X axis comes within `radius` of a convex polygon, seen from above.
Interval interval_near(std::span<const Vec3d> polygon, double radius);

// The movement rules, as they bear on where a capsule can stand.
struct Build {
  explicit Build(const NavSize& size);

  double radius, height, step;
  double hang_reach;   // the edge of a floor this near to the axis holds it up,
  double tread_reach;  // and this near, can be stepped onto
  double crest_reach;  // the same for a bare edge
  double crack_reach;  // a crack twice this wide is still plain floor
  double floor_rise;   // a floor that is no higher than this beside the capsule may be a slope of its own
  double same_storey;  // two heights at one spot that differ by less are one floor
};

// Where a capsule's feet are, for the question of what is in its way.
struct Stand {
  double low, high;  // along a stretch of the line
  double z;          // of the floor's plane, at the line's origin
  Vec2d slope;
  double dip;  // the most by which that falls below `low`, within reach
  double top;  // of the floor: a small facet says nothing of the ground beyond it

  static Stand level_at(double z) { return {z, z, z, {}, 0, z}; }
};

struct Crossing {
  Crossing(const Face& seen, const Line& line, const Build& build);

  // Of a floor.
  [[nodiscard]] double plane_at(double t) const { return z + slope.x * t; }
  [[nodiscard]] Interval plane_over(const Interval& stretch) const {
    const double first = plane_at(stretch.from);
    const double last = plane_at(stretch.to);
    return {min(first, last), max(first, last)};
  }

  // Of a floor: the height of its point nearest to `t`, and the square of the distance to that.
  [[nodiscard]] std::pair<double, double> contact_at(double t) const;
  [[nodiscard]] double height_at(double t) const {
    return face->is_level() || on.holds(t) ? plane_at(t) : contact_at(t).first;
  }
  [[nodiscard]] Stand stand_over(const Interval& stretch, const Build& build) const;

  [[nodiscard]] bool may_block(const Stand& stand, const Build& build) const {
    const double least = face->is_floor ? stand.high + build.floor_rise
                                        : stand.low - stand.dip + (face->allows_step_up ? build.step : 0);
    return face->top > least && face->bottom < stand.low + build.height;
  }
  // Where a capsule would touch a part of it that is too high to step on.
  [[nodiscard]] Interval blocks(const Stand& stand, const Build& build) const;

  const Face* face;
  std::array<Vec3d, 3> corners;  // of a panel, the first two are the feet of its posts
  Interval near;                 // it holds all that is within the radius
  // Of a floor.
  Interval on;   // right under the axis
  double z = 0;  // of its plane, at the line's origin
  Vec2d slope{};
};

}  // namespace throng::engine::baking
