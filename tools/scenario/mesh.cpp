#include "tools/scenario/mesh.h"

#include <cmath>
#include <utility>

#include "simd/angles.h"

namespace throng::tools {

Bounds Mesh::bounds() const {
  Bounds box = kNoBounds;
  for (const std::uint32_t index : indices) box = box.with_point(vertices[index]);
  return box;
}

void Mesh::add_triangle(const Vec3d& a, const Vec3d& b, const Vec3d& c) {
  for (const Vec3d& corner : {a, b, c}) {
    indices.push_back(static_cast<std::uint32_t>(vertices.size()));
    vertices.push_back(corner);
  }
}

void Mesh::add_quad(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d) {
  add_triangle(a, b, c);
  add_triangle(a, c, d);
}

void Mesh::add_box(const Bounds& box) {
  const auto& [low, high] = box;
  const std::array<Vec3d, 4> base{
      {low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}}};
  const auto top = [&](std::size_t i) { return Vec3d{base[i % 4].x, base[i % 4].y, box.high.z}; };
  add_quad(top(0), top(1), top(2), top(3));
  for (std::size_t i = 0; i < 4; ++i) add_quad(base[i], base[(i + 1) % 4], top(i + 1), top(i));
  add_quad(base[0], base[3], base[2], base[1]);
}

void Mesh::add(const Mesh& other) {
  for (const std::uint32_t index : other.indices)
    indices.push_back(index + static_cast<std::uint32_t>(vertices.size()));
  vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
}

void Mesh::place(const Vec3d& scale, double yaw, const Vec3d& position) {
  const Vec3d facing = direction_of(yaw);
  for (Vec3d& v : vertices) v = turned(Vec3d{v.x * scale.x, v.y * scale.y, v.z * scale.z}, facing) + position;
  if (scale.x * scale.y * scale.z > 0) return;
  for (std::size_t i = 0; i < indices.size(); i += 3) std::swap(indices[i + 1], indices[i + 2]);
}

}  // namespace throng::tools
