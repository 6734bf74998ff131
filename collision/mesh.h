// Turns a host's triangles into the records that kernels read.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "collision/geometry.h"

namespace throng::collision {

using Corners = std::array<Vec3d, 3>;

// The three arrays run in parallel.
struct Mesh {
  std::vector<Triangle> triangles;
  std::vector<Box> boxes;
  std::vector<std::uint32_t> sources;  // the host's number for each triangle

  // Drops a triangle with no area, and splits a very large one.
  void add(const Corners& corners, std::uint32_t source);
};

}  // namespace throng::collision
