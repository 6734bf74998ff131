#include "tools/replay/crowding.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace throng::tools {
namespace {

constexpr double kHalfStorey = 120;  // cm

// Cells are as wide as the circle, so it touches at most two each way.
std::int64_t cell_of(double coordinate) {
  return static_cast<std::int64_t>(std::floor(coordinate / (2 * Crowding::kRadius)));
}

}  // namespace

Crowding::Crowding(std::span<const Vec3d> feet)
    : starts_(std::bit_ceil(feet.size() + 4) + 1), sorted_(feet.size()) {
  const auto bucket = [&](const Vec3d& place) { return bucket_of(cell_of(place.x), cell_of(place.y)); };
  for (const Vec3d& place : feet) ++starts_[bucket(place)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const Vec3d& place : feet) sorted_[--starts_[bucket(place)]] = place;
}

// The pitch is 2 past a multiple of 4, so the cells of a 2 by 2 block never share a bucket.
std::size_t Crowding::bucket_of(std::int64_t column, std::int64_t row) const {
  constexpr std::int64_t kRowPitch = 40'506;
  return static_cast<std::size_t>(column + row * kRowPitch) & (starts_.size() - 2);
}

int Crowding::around(const Vec3d& place) const {
  int count = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const std::size_t bucket =
        bucket_of(cell_of(place.x - kRadius) + corner % 2, cell_of(place.y - kRadius) + corner / 2);
    for (std::size_t i = starts_[bucket]; i < starts_[bucket + 1] && count < kMost; ++i) {
      const Vec3d gap = sorted_[i] - place;
      if (length_squared(flat(gap)) < square(kRadius) && abs(gap.z) < kHalfStorey) ++count;
    }
  }
  return count;
}

}  // namespace throng::tools
