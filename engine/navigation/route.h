// Where characters are going.
#pragma once

#include <throng/throng.h>

#include <vector>

#include "collision/geometry.h"

namespace throng::engine {

struct Goal {
  static constexpr double kDefaultReach = THRONG_DEFAULT_REACH;

  [[nodiscard]] bool is_point() const { return box.low == box.high; }
  [[nodiscard]] bool is_reached(const Vec3d& feet, float step_height) const {
    if (!is_point()) return box.contains({feet, feet});
    return length_squared(flat(feet - box.low)) <= square(reach) && abs(feet.z - box.low.z) <= step_height;
  }

  collision::BoxOf<double> box;
  double reach = kDefaultReach;
};

struct Route {
  std::vector<Goal> goals;
  std::uint32_t next;
  bool leaves;
  collision::BoxOf<double> bounds{};  // of where a goal is reached

  // Seen from above. It is one branch, and a predictable one.
  [[nodiscard]] bool may_hold(double x, double y) const {
    return max(max(bounds.low.x - x, x - bounds.high.x), max(bounds.low.y - y, y - bounds.high.y)) <= 0;
  }
};

}  // namespace throng::engine
