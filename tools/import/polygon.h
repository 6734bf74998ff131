#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

// Appends the triangles of a polygon, concave or not, to `indices`. A convex one becomes a fan from its first
// corner.
void triangulate(std::span<const Vec3d> vertices, std::vector<std::uint32_t> corners,
                 std::vector<std::uint32_t>& indices);

}  // namespace throng::tools
