// The triangles of one body of a level, and ways to make them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

struct Bounds {
  Vec3d low, high;

  [[nodiscard]] Bounds with(const Bounds& other) const {
    return {min(low, other.low), max(high, other.high)};
  }
  [[nodiscard]] Bounds with_point(const Vec3d& point) const { return with({point, point}); }
};

// Holds nothing: with any other bounds, it gives those.
inline constexpr Bounds kNoBounds{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};

// Twice the triangle's area, on the side from which its corners run anticlockwise.
inline Vec3d area_normal_of(const std::array<Vec3d, 3>& corners) {
  return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

struct Mesh {
  std::vector<Vec3d> vertices;
  std::vector<std::uint32_t> indices;  // three for each triangle

  [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
  [[nodiscard]] std::array<Vec3d, 3> triangle(std::size_t i) const {
    return {vertices[indices[3 * i]], vertices[indices[3 * i + 1]], vertices[indices[3 * i + 2]]};
  }
  [[nodiscard]] Vec3d area_normal(std::size_t i) const { return area_normal_of(triangle(i)); }
  // Of the vertices that triangles use.
  [[nodiscard]] Bounds bounds() const;

  void add_triangle(const Vec3d& a, const Vec3d& b, const Vec3d& c);
  void add_quad(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d);
  // Facing outward.
  void add_box(const Bounds& box);
  void add(const Mesh& other);

  // Scales, turns about Z, then moves. Faces keep facing the same side under a mirroring scale.
  void place(const Vec3d& scale, double yaw, const Vec3d& position);
};

}  // namespace throng::tools
