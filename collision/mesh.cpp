#include "collision/mesh.h"

#include <algorithm>

namespace throng::collision {
namespace {

// Kernel error is about 1e-7 of a triangle's size, so edges longer than this are halved...
constexpr double kLongestEdge = 12800;
// ...up to this many times over, which is enough for a square 8 km across.
constexpr int kMaxSplits = 13;

// Anything thinner (cm) has no normal worth the name, and its neighbours' edges cover it.
constexpr double kThinnest = 1e-7;

// Far above the kernels' error, so that a triangle whose box is missed is certain to be missed.
constexpr float kBoxMargin = 0.02F;
constexpr float kBoxMarginPerLength = 1e-6F;

double edge_length(const Corners& corners, std::size_t first) {
  return length(corners[(first + 1) % 3] - corners[first]);
}

Corners longest_edge_first(Corners corners) {
  std::size_t longest = 0;
  for (std::size_t i = 1; i < 3; ++i) {
    if (edge_length(corners, i) > edge_length(corners, longest)) longest = i;
  }
  std::rotate(corners.begin(), corners.begin() + longest, corners.end());
  return corners;
}

void add_piece(Mesh& mesh, const Corners& corners, const Vec3f& normal, std::uint32_t source,
               int splits_left) {
  const auto [a, b, c] = longest_edge_first(corners);
  const double size = length(b - a);
  if (size > kLongestEdge && splits_left > 0) {
    const Vec3d middle = (a + b) * 0.5;
    add_piece(mesh, {a, middle, c}, normal, source, splits_left - 1);
    add_piece(mesh, {middle, b, c}, normal, source, splits_left - 1);
    return;
  }
  const Vec3d low = min(a, min(b, c));
  const Vec3d high = max(a, max(b, c));
  const Vec3d anchor = anchor_near((low + high) * 0.5);
  const auto local = [&](const Vec3d& corner) { return narrow(corner - anchor); };
  mesh.triangles.push_back({narrow(anchor), normal.x, local(a), normal.y, local(b), normal.z, local(c), 0});
  mesh.boxes.push_back(
      Box{narrow(low), narrow(high)}.padded(kBoxMargin + kBoxMarginPerLength * static_cast<float>(size)));
  mesh.sources.push_back(source);
}

}  // namespace

void Mesh::add(const Corners& corners, std::uint32_t source) {
  const auto [a, b, c] = longest_edge_first(corners);
  const Vec3d area = cross(b - a, c - a);
  if (length(area) <= kThinnest * length(b - a)) return;
  add_piece(*this, corners, narrow(area * (1 / length(area))), source, kMaxSplits);
}

}  // namespace throng::collision
