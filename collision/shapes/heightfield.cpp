#include "collision/shapes/heightfield.h"

#include <algorithm>

namespace throng::collision {

Heightfield::Heightfield(std::uint32_t columns, const Spacing& spacing, std::vector<float> heights,
                         std::vector<bool> holes)
    : columns_(columns),
      rows_(static_cast<std::uint32_t>(heights.size() / columns)),
      spacing_(spacing),
      heights_(std::move(heights)),
      holes_(std::move(holes)) {
  const auto [lowest, highest] = std::ranges::minmax(heights_);
  const Vec3d last = flat(point(columns_ - 1, rows_ - 1));
  bounds = {min(last, Vec3d{}) + Vec3d{0, 0, lowest}, max(last, Vec3d{}) + Vec3d{0, 0, highest}};
  double steepest = 0;
  for (std::size_t i = 1; i < heights_.size(); ++i) {
    if (i % columns_ != 0) steepest = max(steepest, abs(double{heights_[i]} - heights_[i - 1]));
    if (i >= columns_) steepest = max(steepest, abs(double{heights_[i]} - heights_[i - columns_]));
  }
  longest_edge = length(spacing.column + spacing.row + Vec3d{0, 0, 2 * steepest});
}

Corners Heightfield::corners(std::uint32_t triangle) const {
  const std::uint32_t x = triangle / 2 % (columns_ - 1);
  const std::uint32_t y = triangle / 2 / (columns_ - 1);
  if (triangle % 2 == 0) return {point(x, y), point(x + 1, y), point(x + 1, y + 1)};
  return {point(x, y), point(x + 1, y + 1), point(x, y + 1)};
}

void Heightfield::nominate(const Box& box, jobs::List<std::uint32_t>& found) const {
  const auto squares_along = [&](const Vec3d& spacing, std::uint32_t points) {
    const auto square_at = [&](const Vec3f& corner) {
      return static_cast<std::uint32_t>(
          clamp(dot(widen(corner), spacing) / length_squared(spacing), 0.0, points - 2.0));
    };
    const std::uint32_t one = square_at(box.low);
    const std::uint32_t other = square_at(box.high);
    return std::pair(std::min(one, other), std::max(one, other));
  };
  const auto [first_x, last_x] = squares_along(spacing_.column, columns_);
  const auto [first_y, last_y] = squares_along(spacing_.row, rows_);
  for (std::uint32_t y = first_y; y <= last_y; ++y) {
    for (std::uint32_t x = first_x; x <= last_x; ++x) {
      const auto [low, high] =
          std::minmax({point(x, y).z, point(x + 1, y).z, point(x, y + 1).z, point(x + 1, y + 1).z});
      const std::uint32_t first = 2 * (y * (columns_ - 1) + x);
      if (low <= box.high.z && high >= box.low.z && !is_hole(first))
        found.insert(found.end(), {first, first + 1});
    }
  }
}

}  // namespace throng::collision
