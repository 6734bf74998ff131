// Whether a capsule touches a box that is grown by a radius. All is in the frame of the box, about its
// middle.
#pragma once

#include "simd/vector.h"

namespace throng::engine {

// A capsule's axis.
struct Segment {
  Vec3d from, to;

  [[nodiscard]] Vec3d at(double share) const { return from + (to - from) * share; }
};

struct RoundedBox {
  Vec3d half_size;
  double radius;  // its own and the capsule's

  [[nodiscard]] bool touches(const Segment& axis) const {
    return length(beyond(axis.at(nearest_share(axis)))) <= radius;
  }

  // Whether one that starts clear meets it on a straight way. The gap is convex in time, so Newton's steps
  // never pass the first touch.
  [[nodiscard]] bool is_met_between(const Segment& start, const Segment& end) const {
    constexpr int kMostSteps = 32;
    constexpr double kTouching = 1e-3;  // cm
    const Segment motion{end.from - start.from, end.to - start.to};
    double time = 0;
    for (int step = 0; step < kMostSteps; ++step) {
      const Segment axis{start.from + motion.from * time, start.to + motion.to * time};
      const double share = nearest_share(axis);
      const Vec3d away = beyond(axis.at(share));
      const double gap = length(away) - radius;
      const double closing = -dot(unit(away), motion.at(share));
      if (gap <= 0) return step > 0;
      if (closing * (1 - time) <= gap) return false;
      if (gap < kTouching) return true;
      time += gap / closing;
    }
    return false;
  }

 private:
  // From the nearest point of the box.
  [[nodiscard]] Vec3d beyond(const Vec3d& point) const {
    return point - min(max(point, -half_size), half_size);
  }

  // The slope of the squared distance rises along the axis, and is straight between the planes of the faces.
  [[nodiscard]] double nearest_share(const Segment& axis) const {
    const Vec3d along = axis.to - axis.from;
    const auto slope = [&](double share) { return dot(beyond(axis.at(share)), along); };
    if (slope(0) >= 0) return 0;
    if (slope(1) <= 0) return 1;
    double low = 0;
    double high = 1;
    for (const auto part : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
      for (const double face : {-(half_size.*part), half_size.*part}) {
        const double share = along.*part == 0 ? 0 : (face - axis.from.*part) / along.*part;
        if (share > low && share < high) (slope(share) < 0 ? low : high) = share;
      }
    }
    return low + (high - low) * slope(low) / (slope(low) - slope(high));
  }
};

}  // namespace throng::engine
