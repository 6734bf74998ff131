#include "collision/shapes/heightfield.h"

#include <algorithm>
#include <cmath>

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
  while ((std::max(columns_, rows_) - 2) >> (kFirstKeptTier + tiers_.size()) > 0) keep_next_tier();
}

void Heightfield::keep_next_tier() {
  const auto tier = static_cast<std::uint32_t>(kFirstKeptTier + tiers_.size());
  std::vector<Heights> kept;
  kept.reserve(std::size_t{((columns_ - 2) >> tier) + 1} * (((rows_ - 2) >> tier) + 1));
  for (Patch patch{tier, 0, 0}; has(patch); patch = {tier, 0, patch.y + 1}) {
    for (; has(patch); ++patch.x) {
      Heights& all = kept.emplace_back(heights_of({tier - 1, 2 * patch.x, 2 * patch.y}));
      for (std::uint32_t i = 1; i < 4; ++i) {
        const Patch part{tier - 1, 2 * patch.x + i % 2, 2 * patch.y + i / 2};
        const Heights more = has(part) ? heights_of(part) : all;
        all = {min(all.low, more.low), max(all.high, more.high)};
      }
    }
  }
  tiers_.push_back(std::move(kept));
}

Heightfield::Squares Heightfield::squares_of(const Patch& patch) const {
  const auto [tier, x, y] = patch;
  return {x << tier, y << tier, std::min(((x + 1) << tier) - 1, columns_ - 2),
          std::min(((y + 1) << tier) - 1, rows_ - 2)};
}

Heightfield::Heights Heightfield::heights_of(const Patch& patch) const {
  if (patch.tier >= kFirstKeptTier) {
    const std::size_t across = ((columns_ - 2) >> patch.tier) + 1;
    return tiers_[patch.tier - kFirstKeptTier][patch.y * across + patch.x];
  }
  const Squares squares = squares_of(patch);
  Heights all{HUGE_VALF, -HUGE_VALF};
  for (std::size_t y = squares.first_y; y <= squares.last_y + 1; ++y) {
    for (std::size_t x = squares.first_x; x <= squares.last_x + 1; ++x)
      all = {min(all.low, heights_[y * columns_ + x]), max(all.high, heights_[y * columns_ + x])};
  }
  return all;
}

Box Heightfield::box_of(const Patch& patch) const {
  const Squares squares = squares_of(patch);
  const Vec3f one = narrow(spacing_.column * squares.first_x + spacing_.row * squares.first_y);
  const Vec3f other = narrow(spacing_.column * (squares.last_x + 1) + spacing_.row * (squares.last_y + 1));
  const auto [low, high] = heights_of(patch);
  return Box{min(one, other) + kUp * low, max(one, other) + kUp * high}.padded(0);
}

Corners Heightfield::corners(std::uint32_t triangle) const {
  const std::uint32_t x = triangle / 2 % (columns_ - 1);
  const std::uint32_t y = triangle / 2 / (columns_ - 1);
  if (triangle % 2 == 0) return {point(x, y), point(x + 1, y), point(x + 1, y + 1)};
  return {point(x, y), point(x + 1, y + 1), point(x, y + 1)};
}

Heightfield::Squares Heightfield::squares_in(const Box& box) const {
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
  return {first_x, first_y, last_x, last_y};
}

void Heightfield::nominate(const Box& box, jobs::List<std::uint32_t>& found, std::size_t most) const {
  const auto [first_x, first_y, last_x, last_y] = squares_in(box);
  for (std::uint32_t y = first_y; y <= last_y && found.size() <= most; ++y) {
    for (std::uint32_t x = first_x; x <= last_x; ++x) {
      const auto [low, high] = heights_of({0, x, y});
      const std::uint32_t first = 2 * (y * (columns_ - 1) + x);
      if (low <= box.high.z && high >= box.low.z && !is_hole(first))
        found.insert(found.end(), {first, first + 1});
    }
  }
}

// It begins in the first tier in which four patches hold the swath.
void Heightfield::nominate(Swath& swath, jobs::List<std::uint32_t>& found) const {
  const auto [first_x, first_y, last_x, last_y] = squares_in(swath.bounds());
  std::uint32_t tier = 0;
  while ((last_x >> tier) - (first_x >> tier) > 1 || (last_y >> tier) - (first_y >> tier) > 1) ++tier;
  nominate_from({tier, first_x >> tier, first_y >> tier}, swath, found);
}

void Heightfield::nominate_from(const Patch& first, Swath& swath, jobs::List<std::uint32_t>& found) const {
  const auto patch_at = [&](std::uint32_t i) { return Patch{first.tier, first.x + i % 2, first.y + i / 2}; };
  Swath::Boxes boxes;
  for (std::uint32_t i = 0; i < Swath::kWidth; ++i)
    boxes.set(i, has(patch_at(i)) ? box_of(patch_at(i)) : kNowhere);
  swath.for_each_met(boxes, [&](std::uint32_t i) {
    const auto [tier, x, y] = patch_at(i);
    if (tier > 0) return nominate_from({tier - 1, 2 * x, 2 * y}, swath, found);
    const std::uint32_t triangle = 2 * (y * (columns_ - 1) + x);
    if (is_hole(triangle)) return;
    found.insert(found.end(), {triangle, triangle + 1});
    swath.expect_hit_in(boxes[i]);
  });
}

}  // namespace throng::collision
