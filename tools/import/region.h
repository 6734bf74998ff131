// A part of a floor plan that a scenario can name.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

using Triangles = std::vector<std::array<Vec3d, 3>>;

// One exit, or all the starting areas of a layer.
struct Region {
  std::string layer;
  bool is_exit;
  Triangles triangles;
};

}  // namespace throng::tools
