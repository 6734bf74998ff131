// The space that a capsule sweeps, in the frame of one shape. Like a box, it only ever culls.
//
// Lowered onto a finely cut floor, a capsule would pass through thousands of triangles, of which only the
// first few matter. So a swath guesses from the small boxes that it meets where the sweep will have hit, and
// ends there, at its horizon. The narrow phase finds out if that was too soon.
#pragma once

#include <bit>

#include "collision/geometry.h"

namespace throng::collision {

// Shares of a sweep. Nomination may lower `t`, but not below `least`.
struct Horizon {
  float t = 1;
  float least = 0;
};

class Swath {
 public:
  static constexpr std::size_t kWidth = 4;
  using Boxes = BoxColumns<kWidth>;

  // The axis runs from `foot` to `head`. `radius` is in cm, and `scale` is the cm in a unit of each axis.
  Swath(const Vec3d& foot, const Vec3d& head, const Vec3d& delta, double radius, const Vec3d& scale,
        Horizon horizon);

  [[nodiscard]] float horizon() const { return horizon_.t; }
  [[nodiscard]] Box bounds() const { return Box{swept_.low - radii_, swept_.high + radii_}.padded(0); }

  // Calls `visit(i)` for at least each box that it meets before the horizon.
  template <class Visit>
  void for_each_met(const Boxes& boxes, Visit visit) {
    std::uint32_t lanes = met(boxes);
    if (may_shorten() && (lanes & (lanes - 1)) != 0) {
      const std::uint32_t first = nearest(boxes, lanes);
      const float before = horizon_.t;
      visit(first);
      lanes = (horizon_.t < before ? met(boxes) : lanes) & ~(1U << first);
    }
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::uint32_t>(std::countr_zero(lanes)));
  }

  // The box is that of a triangle or two.
  void expect_hit_in(const Box& box) {
    constexpr float kLargest = 0.5F;  // radii; the middle of a larger box says little
    if (may_shorten() && largest_of(times(box.high - box.low, per_radius_)) < kLargest) end_past(box);
  }

 private:
  [[nodiscard]] bool may_shorten() const { return horizon_.least < horizon_.t; }
  [[nodiscard]] std::uint32_t met(const Boxes& boxes) const;
  [[nodiscard]] std::uint32_t nearest(const Boxes& boxes, std::uint32_t lanes) const;
  void end_past(const Box& box);
  void end_at(float t);

  Box start_, swept_{};  // of the axis
  Vec3f foot_, delta_, per_delta_{};
  Vec3f radii_, per_radius_;
  Vec3f heading_{};  // a unit vector, with lengths in radii
  float per_way_ = 0, per_cm_;
  bool is_long_;  // so the box around it is mostly space that it passes far from
  Horizon horizon_;
};

}  // namespace throng::collision
