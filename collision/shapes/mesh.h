#pragma once

#include <memory>

#include "collision/shapes/box_tree.h"
#include "collision/shapes/shape.h"

namespace throng::collision {

// Turns a host's triangles into a shape.
class MeshBuilder {
 public:
  explicit MeshBuilder(std::vector<Vec3d> vertices = {}) : vertices_(std::move(vertices)) {}

  using Indices = std::array<std::uint32_t, 3>;

  // Drops a triangle with no area, and splits a very large one.
  void add(const Indices& indices, std::uint32_t source);
  void add(const Corners& corners, std::uint32_t source);

  std::shared_ptr<Shape> finish(TreeBuilder& trees) &&;

 private:
  class Mesh;
  struct Face {
    Indices indices;
    std::uint32_t source;
  };

  void add_pieces(Indices indices, std::uint32_t source, int splits_left);

  std::vector<Vec3d> vertices_;
  std::vector<Face> faces_;
  std::vector<Box> boxes_;
};

// Roughly how many pieces a triangle is split into; 0 if it is left whole.
double pieces_of(const Corners& corners);

// A scaled copy, for a scale that would leave the original's triangles too large.
std::shared_ptr<Shape> make_scaled(const Shape& shape, const Vec3d& scale, TreeBuilder& trees);

}  // namespace throng::collision
