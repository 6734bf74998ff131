#pragma once

#include "collision/shapes/shape.h"

namespace throng::collision {

// A grid of heights from the origin. Square s, counted row by row, is triangles 2s and 2s + 1, which share
// the diagonal from its first corner. In place of a tree it has tiers of patches, each twice the last across.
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
  void nominate(const Box& box, jobs::List<std::uint32_t>& found, std::size_t most) const override;
  void nominate(Swath& swath, jobs::List<std::uint32_t>& found) const override;
  [[nodiscard]] bool is_surely_empty(const Box& box) const override {
    return box.low.z > bounds.high.z || box.high.z < bounds.low.z;
  }

 private:
  struct Squares {
    std::uint32_t first_x, first_y, last_x, last_y;
  };
  // In tier 0 it is one square.
  struct Patch {
    std::uint32_t tier, x, y;
  };
  struct Heights {
    float low, high;
  };
  // The heights of smaller patches are quick to find.
  static constexpr std::uint32_t kFirstKeptTier = 2;

  [[nodiscard]] Squares squares_in(const Box& box) const;
  [[nodiscard]] Squares squares_of(const Patch& patch) const;
  [[nodiscard]] bool has(const Patch& patch) const {
    return patch.x <= (columns_ - 2) >> patch.tier && patch.y <= (rows_ - 2) >> patch.tier;
  }
  [[nodiscard]] Heights heights_of(const Patch& patch) const;
  [[nodiscard]] Box box_of(const Patch& patch) const;
  void keep_next_tier();
  // From the four patches that begin with `first`.
  void nominate_from(const Patch& first, Swath& swath, jobs::List<std::uint32_t>& found) const;
  [[nodiscard]] Vec3d point(std::uint32_t column, std::uint32_t row) const {
    const Vec3d level = spacing_.column * column + spacing_.row * row;
    return {level.x, level.y, heights_[std::size_t{row} * columns_ + column]};
  }

  std::uint32_t columns_, rows_;
  Spacing spacing_;
  std::vector<float> heights_;
  std::vector<bool> holes_;
  std::vector<std::vector<Heights>> tiers_;  // the kept ones, row by row
};

}  // namespace throng::collision
