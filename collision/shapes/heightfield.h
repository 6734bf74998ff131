#pragma once

#include "collision/shapes/shape.h"

namespace throng::collision {

// A grid of heights from the origin. It needs no tree. Square s, counted row by row, is triangles 2s and 2s +
// 1, which share the diagonal from its first corner.
class Heightfield final : public Shape {
 public:
  // From one column to the next, and from one row to the next. Each is along X or Y, either way.
  struct Spacing {
    Vec3d column, row;
  };

  // `holes` is empty, or has a flag for each square.
  Heightfield(std::uint32_t columns, const Spacing& spacing, std::vector<float> heights,
              std::vector<bool> holes);

  [[nodiscard]] std::uint32_t triangle_count() const override { return 2 * (columns_ - 1) * (rows_ - 1); }
  [[nodiscard]] Corners corners(std::uint32_t triangle) const override;
  [[nodiscard]] bool is_hole(std::uint32_t triangle) const override {
    return !holes_.empty() && holes_[triangle / 2];
  }
  void nominate(const Box& box, jobs::List<std::uint32_t>& found) const override;
  [[nodiscard]] bool is_surely_empty(const Box& box) const override {
    return box.low.z > bounds.high.z || box.high.z < bounds.low.z;
  }

 private:
  [[nodiscard]] Vec3d point(std::uint32_t column, std::uint32_t row) const {
    const Vec3d level = spacing_.column * column + spacing_.row * row;
    return {level.x, level.y, heights_[std::size_t{row} * columns_ + column]};
  }

  std::uint32_t columns_, rows_;
  Spacing spacing_;
  std::vector<float> heights_;
  std::vector<bool> holes_;
};

}  // namespace throng::collision
