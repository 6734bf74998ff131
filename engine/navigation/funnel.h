// The shortest line through a row of portals (Lee and Preparata, 1984), a corner at a time. No world access.
#pragma once

#include <span>

#include "engine/navigation/nav_mesh.h"

namespace throng::engine {

class Funnel {
 public:
  Funnel(const Vec3f& start, std::span<const Portal> portals, const Vec3f& end)
      : apex_(start), portals_(portals), end_(end) {}

  [[nodiscard]] bool is_at_end() const { return is_at_end_; }

  Vec3f next_corner() {
    constexpr float kInside = 0.5F;  // cm
    // A portal that the apex is on, or past, says nothing of the way.
    while (!portals_.empty() &&
           turn(portals_[0].right, portals_[0].left) <=
               kInside * length(portals_[0].left - portals_[0].right) &&
           is_beside(portals_[0]))
      portals_ = portals_.subspan(1);
    Portal sides = at(0);
    std::size_t left_at = 0;
    std::size_t right_at = 0;
    for (std::size_t i = 1; i <= portals_.size(); ++i) {
      const Portal portal = at(i);
      if (turn(sides.right, portal.right) >= 0) {
        if (turn(sides.left, portal.right) > 0) return bend(sides.left, left_at);
        sides.right = portal.right;
        right_at = i;
      }
      if (turn(sides.left, portal.left) <= 0) {
        if (turn(sides.right, portal.left) < 0) return bend(sides.right, right_at);
        sides.left = portal.left;
        left_at = i;
      }
    }
    is_at_end_ = true;
    return end_;
  }

 private:
  // Narrowed a little, so that the way keeps off corners.
  [[nodiscard]] Portal at(std::size_t i) const {
    constexpr float kMargin = 10;  // cm
    if (i == portals_.size()) return {end_, end_};
    const Vec3f inward = cap((portals_[i].right - portals_[i].left) * 0.4F, kMargin);
    return {portals_[i].left + inward, portals_[i].right - inward};
  }
  // Positive if `to` is to the left of `from`, as seen from the apex.
  [[nodiscard]] float turn(const Vec3f& from, const Vec3f& to) const {
    return cross(from - apex_, to - apex_).z;
  }
  [[nodiscard]] bool is_beside(const Portal& portal) const {
    return dot(flat(portal.left - apex_), flat(portal.right - apex_)) <= 1;
  }
  Vec3f bend(const Vec3f& corner, std::size_t portal) {
    is_at_end_ = portal == portals_.size();
    portals_ = portals_.subspan(is_at_end_ ? portal : portal + 1);
    return apex_ = corner;
  }

  Vec3f apex_;
  std::span<const Portal> portals_;
  Vec3f end_;
  bool is_at_end_ = false;
};

}  // namespace throng::engine
