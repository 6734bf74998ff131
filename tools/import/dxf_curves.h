// A drawing's curves, and the straight pieces that stand for them.
#pragma once

#include <functional>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

// Straight pieces, and arcs about Z.
struct BulgedLine {
  struct Corner {
    Vec3d point;
    double bulge;  // of the piece that follows: the tangent of a quarter of its turn, anticlockwise
  };

  std::vector<Corner> corners;
  bool is_closed = false;
};

// A rational B-spline.
struct Spline {
  struct Control {
    Vec3d point;
    double weight;
  };

  [[nodiscard]] bool is_sound() const;

  std::size_t degree;
  std::vector<Control> controls;
  std::vector<double> knots;
};

// Each gives its points in order, close enough that the curve strays at most `tolerance` from the pieces
// between them. `take` must throw if there are too many.
using TakePoint = std::function<void(const Vec3d&)>;
void flatten(const BulgedLine& line, double tolerance, const TakePoint& take);
void flatten(const Spline& spline, double tolerance, const TakePoint& take);

}  // namespace throng::tools
