// One body as the judge sees it: triangles in double precision, in a grid of its own. It shares only vector
// arithmetic with the engine.
#pragma once

#include <throng/throng.h>

#include <array>
#include <vector>

#include "simd/vector.h"

namespace throng::soak {

using Triangle = std::array<Vec3d, 3>;

struct Segment {
  Vec3d from, to;
};

double distance(const Segment& segment, const Triangle& triangle);
bool pierces(const Segment& segment, const Triangle& triangle);

Vec3d to_local(const throng_pose& pose, const Vec3d& point);

// Segments are in the body's own frame.
class Solid {
 public:
  explicit Solid(std::vector<Triangle> triangles);

  // To the nearest triangle, or `enough` if that is less.
  [[nodiscard]] double distance_to(const Segment& segment, double enough) const;
  [[nodiscard]] std::size_t count_crossings(const Segment& segment) const;
  // No point of it is farther from its origin.
  [[nodiscard]] double reach() const { return reach_; }
  [[nodiscard]] bool may_be_within(double span, const Vec3d& point) const {
    return largest_of(max(bounds_.low - point, point - bounds_.high)) <= span;
  }

 private:
  struct Box {
    Vec3d low, high;
    [[nodiscard]] bool meets(const Box& other) const {
      return largest_of(max(low - other.high, other.low - high)) <= 0;
    }
  };
  struct Square {
    std::size_t column, row;
  };

  [[nodiscard]] Square square_of(const Vec3d& point) const;
  template <class Visit>
  void for_each_near(const Segment& segment, double margin, Visit visit) const;

  std::vector<Triangle> triangles_;
  std::vector<Box> boxes_;
  Box bounds_{};
  double reach_ = 0;
  std::size_t side_;  // squares along X, and along Y
  std::vector<std::vector<std::size_t>> squares_;
};

}  // namespace throng::soak
