#include "collision/shapes/mesh.h"

#include <algorithm>

namespace throng::collision {
namespace {

// An edge is halved at most this many times over, which is enough for a square 8 km across.
constexpr int kMaxSplits = 13;

// Anything thinner (cm) has no normal worth the name, and its neighbours' edges cover it.
constexpr double kThinnest = 1e-7;

Corners corners_at(const std::vector<Vec3d>& vertices, const MeshBuilder::Indices& indices) {
  return {vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]};
}

}  // namespace

class MeshBuilder::Mesh final : public Shape {
 public:
  Mesh(MeshBuilder&& built, TreeBuilder& trees)
      : vertices_(std::move(built.vertices_)), faces_(std::move(built.faces_)), tree_(built.boxes_, trees) {
    if (!faces_.empty()) bounds = {corners(0)[0], corners(0)[0]};
    for (std::uint32_t i = 0; i < faces_.size(); ++i) {
      const auto [a, b, c] = corners(i);
      bounds = bounds.with({min(a, min(b, c)), max(a, max(b, c))});
      longest_edge = max(longest_edge, length(b - a));
    }
  }

  [[nodiscard]] std::uint32_t triangle_count() const override {
    return static_cast<std::uint32_t>(faces_.size());
  }
  [[nodiscard]] Corners corners(std::uint32_t triangle) const override {
    return corners_at(vertices_, faces_[triangle].indices);
  }
  [[nodiscard]] std::uint32_t source_of(std::uint32_t triangle) const override {
    return faces_[triangle].source;
  }
  void nominate(const Box& box, jobs::List<std::uint32_t>& found, std::size_t most) const override {
    tree_.find(box, found, most);
  }
  void nominate(Swath& swath, jobs::List<std::uint32_t>& found) const override { tree_.find(swath, found); }
  [[nodiscard]] bool is_surely_empty(const Box& box) const override { return tree_.is_surely_empty(box); }

 private:
  std::vector<Vec3d> vertices_;
  std::vector<Face> faces_;
  BoxTree tree_;
};

void MeshBuilder::add(const Indices& indices, std::uint32_t source) {
  const auto [a, b, c] = longest_edge_first(corners_at(vertices_, indices));
  if (length(cross(b - a, c - a)) > kThinnest * length(b - a)) add_pieces(indices, source, kMaxSplits);
}

void MeshBuilder::add(const Corners& corners, std::uint32_t source) {
  const auto first = static_cast<std::uint32_t>(vertices_.size());
  vertices_.insert(vertices_.end(), corners.begin(), corners.end());
  add(Indices{first, first + 1, first + 2}, source);
}

void MeshBuilder::add_pieces(Indices indices, std::uint32_t source, int splits_left) {
  const auto [a, b, c] = longest_edge_first(corners_at(vertices_, indices));
  while (!(vertices_[indices[0]] == a)) std::rotate(indices.begin(), indices.begin() + 1, indices.end());
  const double size = length(b - a);
  if (size > kLongestEdge && splits_left > 0) {
    const auto middle = static_cast<std::uint32_t>(vertices_.size());
    vertices_.push_back((a + b) * 0.5);
    add_pieces({indices[0], middle, indices[2]}, source, splits_left - 1);
    add_pieces({middle, indices[1], indices[2]}, source, splits_left - 1);
    return;
  }
  faces_.push_back({indices, source});
  boxes_.push_back(Box{narrow(min(a, min(b, c))), narrow(max(a, max(b, c)))}.padded(0));
}

std::shared_ptr<Shape> MeshBuilder::finish(TreeBuilder& trees) && {
  return std::make_shared<Mesh>(std::move(*this), trees);
}

double pieces_of(const Corners& corners) {
  const auto& [a, b, c] = corners;
  const double longest = max(length_squared(b - a), max(length_squared(c - b), length_squared(a - c)));
  return longest > square(kLongestEdge) ? min(longest / square(kLongestEdge / 2), double{1 << kMaxSplits})
                                        : 0;
}

std::shared_ptr<Shape> make_scaled(const Shape& shape, const Vec3d& scale, TreeBuilder& trees) {
  MeshBuilder mesh;
  for (std::uint32_t i = 0; i < shape.triangle_count(); ++i) {
    if (shape.is_hole(i)) continue;
    const auto [a, b, c] = shape.corners(i);
    mesh.add(Corners{times(a, scale), times(b, scale), times(c, scale)}, shape.source_of(i));
  }
  std::shared_ptr<Shape> scaled = std::move(mesh).finish(trees);
  scaled->materials = shape.materials;
  for (const auto& [normal, offset] : shape.planes)
    scaled->planes.push_back({times(normal, {1 / scale.x, 1 / scale.y, 1 / scale.z}), offset});
  return scaled;
}

}  // namespace throng::collision
