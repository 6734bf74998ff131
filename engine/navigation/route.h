// Where characters are going.
#pragma once

#include <throng/throng.h>

#include <vector>

#include "engine/state/block.h"

namespace throng::engine {

struct Goal {
  static constexpr double kDefaultReach = THRONG_DEFAULT_REACH;

  [[nodiscard]] bool is_point() const { return box.low == box.high; }
  [[nodiscard]] Vec3d nearest_to(const Vec3d& point) const { return min(max(point, box.low), box.high); }
  // `rise` is how far above or below a point the feet may be.
  [[nodiscard]] bool is_reached(const Vec3d& feet, double rise) const {
    if (!is_point()) return box.contains({feet, feet});
    return length_squared(flat(feet - box.low)) <= square(reach) && abs(feet.z - box.low.z) <= rise;
  }

  collision::BoxOf<double> box;
  double reach = kDefaultReach;
};

struct Route {
  // A character that is followed, as it was when the step began.
  struct Quarry {
    CharacterId id = 0;
    throng_character handle{};  // where to look for it, if this process holds it
    double reach = 0;
    Vec3d feet{};
    float radius = 0;
    bool is_grounded = false, is_gone = false;
  };

  // Before setting off for the next route, in s.
  struct Wait {
    throng_distribution_kind kind = THRONG_DISTRIBUTION_NORMAL;
    throng_distribution seconds{};
    std::uint64_t seed = 0;
  };

  std::vector<Goal> goals;  // none if it has a quarry, or has been removed
  std::uint32_t next = 0;
  bool leaves = false;
  Wait wait{};
  Quarry quarry{};
  collision::BoxOf<double> bounds{};  // of where a goal is reached
  std::uint64_t stamp = 0;            // a hash of its goals

  [[nodiscard]] bool has_quarry() const { return quarry.handle.generation != 0; }
  [[nodiscard]] bool has_wait() const { return wait.seconds.most > 0; }
  [[nodiscard]] bool is_removed() const { return goals.empty() && !has_quarry(); }

  // Seen from above. It is one branch, and a predictable one.
  [[nodiscard]] bool may_hold(double x, double y) const {
    return max(max(bounds.low.x - x, x - bounds.high.x), max(bounds.low.y - y, y - bounds.high.y)) <= 0;
  }
};

}  // namespace throng::engine
