// Where a gate is, and how feet stand to it.
#pragma once

#include <tuple>
#include <utility>

#include "collision/geometry.h"
#include "simd/vector2.h"

namespace throng::engine {

struct GateLine {
  // Feet stop this far (cm) short, so that rounding cannot carry them over.
  static constexpr double kMargin = 0.5;

  // An upright plane that has the whole line behind it.
  struct Barrier {
    Vec2<double> toward;
    double room;  // cm up to the margin; negative inside it
  };

  Vec3d from, to;
  float height;  // cm

  static auto members(auto& l) { return std::tie(l.from, l.to, l.height); }

  [[nodiscard]] collision::Box bounds() const {
    return collision::Box{narrow(min(from, to)), narrow(max(from, to)) + kUp * height}.padded(1);
  }

  // The height of the line where it is nearest.
  [[nodiscard]] double floor_near(const Vec3d& feet) const {
    return from.z + (to.z - from.z) * clamp(share_at(feet), 0.0, 1.0);
  }

  // At the nearest point of the line.
  [[nodiscard]] Barrier barrier_facing(const Vec3d& feet) const {
    if (const double share = share_at(feet); share < 0 || share > 1) {
      const Vec2<double> to_end = from_above((share < 0 ? from : to) - feet);
      return {unit(to_end), length(to_end) - kMargin};
    }
    return barrier_along(feet);
  }

  // As if the line had no ends.
  [[nodiscard]] Barrier barrier_along(const Vec3d& feet) const {
    const double left = left_of(feet);
    return {unit(span()).to_the_right() * (left < 0 ? -1.0 : 1.0), abs(left) - kMargin};
  }

  // Parallel to a unit heading, at the end that it passes nearer. Its room is negative unless it clears both.
  [[nodiscard]] Barrier barrier_beside(const Vec3d& feet, const Vec2<double>& heading) const {
    const auto [least, most] = ends_to_the_right(feet, heading);
    return least > 0 ? Barrier{heading.to_the_right(), least - kMargin}
                     : Barrier{-heading.to_the_right(), -most - kMargin};
  }

  // Whether going on along `way` leads over the line, between its ends.
  [[nodiscard]] bool lies_ahead(const Vec3d& feet, const Vec2<double>& way) const {
    const auto [least, most] = ends_to_the_right(feet, way);
    return least <= 0 && most >= 0 && (left_of(feet) < 0 ? cross(span(), way) > 0 : cross(span(), way) < 0);
  }

  [[nodiscard]] bool is_crossed(const Vec3d& start, const Vec3d& end) const {
    return (left_of(start) < 0) != (left_of(end) < 0) && lies_ahead(start, from_above(end - start));
  }

  // A move from `start` may be a hair longer than its planes allow, as when it is set down on a navigation
  // mesh. This is `end` with that taken back, so that no number of such moves leads through the margin.
  [[nodiscard]] Vec3d without_creep(const Vec3d& start, const Vec3d& end) const {
    constexpr double kLongestCreep = 0.1, kOffLine = 1e-3;  // cm
    const auto [toward, room] = barrier_along(start);
    const double allowed = max(room + kMargin / 2, min(room + kMargin - kOffLine, 0.0));
    const double excess = dot(from_above(end - start), toward) - allowed;
    const bool is_beside = share_at(end) >= 0 && share_at(end) <= 1;
    return is_beside && excess > 0 && excess < kLongestCreep ? end - toward.level() * excess : end;
  }

 private:
  [[nodiscard]] Vec2<double> span() const { return from_above(to - from); }
  // 0 beside `from`, and 1 beside `to`.
  [[nodiscard]] double share_at(const Vec3d& feet) const {
    return dot(from_above(feet - from), span()) / length_squared(span());
  }
  // cm. Feet that are on the line count as on its left.
  [[nodiscard]] double left_of(const Vec3d& feet) const {
    return cross(unit(span()), from_above(feet - from));
  }
  [[nodiscard]] std::pair<double, double> ends_to_the_right(const Vec3d& feet,
                                                            const Vec2<double>& way) const {
    const double first = cross(from_above(from - feet), way);
    const double second = cross(from_above(to - feet), way);
    return {min(first, second), max(first, second)};
  }
};

}  // namespace throng::engine
