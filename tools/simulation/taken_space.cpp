#include "tools/simulation/taken_space.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "simd/splitmix.h"

namespace throng::tools {

TakenSpace::Cell TakenSpace::Grid::cell_at(const Vec3d& point) const {
  const auto whole = [](double cells) { return static_cast<std::int64_t>(std::floor(cells)); };
  return {whole(point.x * cells_per_cm.x), whole(point.y * cells_per_cm.y), whole(point.z * cells_per_cm.z)};
}

// Neighbours along X get neighbouring buckets, and so share a cache line.
std::size_t TakenSpace::bucket_of(const Cell& cell, std::size_t grid) const {
  const auto row = static_cast<std::uint64_t>(cell[1] + cell[2] * (std::int64_t{1} << 32));
  return (splitmix64(row + (grid << 56)) + static_cast<std::uint64_t>(cell[0])) & (newest_.size() - 1);
}

std::uint32_t& TakenSpace::newest_beside(const Capsule& capsule) {
  return newest_[bucket_of(grids_[capsule.grid].cell_at(capsule.feet), capsule.grid)];
}

bool TakenSpace::has_room(const Vec3d& feet, const throng_profile_def& profile) const {
  const auto touches = [&](const Capsule& other) {
    return feet.z < other.feet.z + 2 * other.half_height && other.feet.z < feet.z + 2 * profile.half_height &&
           length(flat(feet - other.feet)) < profile.radius + other.radius + kElbowRoom;
  };
  for (std::size_t number = 0; profile.collide_characters && number < grids_.size(); ++number) {
    const Grid& grid = grids_[number];
    // The second kElbowRoom covers rounding.
    const double reach = profile.radius + grid.radius + 2 * kElbowRoom;
    const Cell low = grid.cell_at(max(feet - Vec3d{reach, reach, grid.height + kElbowRoom}, grid.feet.low));
    const Cell high = grid.cell_at(min(feet + Vec3d{reach, reach, 2 * profile.half_height}, grid.feet.high));
    const auto cells = [&](std::size_t axis) {
      return std::max<std::int64_t>(high[axis] - low[axis] + 1, 0);
    };
    // A giant among a few small ones.
    if (cells(0) * cells(1) * cells(2) > std::ssize(capsules_))
      return std::ranges::none_of(capsules_, touches);
    for (std::int64_t row = 0; cells(0) > 0 && row < cells(1) * cells(2); ++row) {
      for (Cell cell{low[0], low[1] + row % cells(1), low[2] + row / cells(1)}; cell[0] <= high[0];
           ++cell[0]) {
        for (std::uint32_t at = newest_[bucket_of(cell, number)]; at != kNone; at = capsules_[at].next) {
          if (touches(capsules_[at])) return false;
        }
      }
    }
  }
  return true;
}

void TakenSpace::take(const Vec3d& feet, const throng_profile_def& profile) {
  if (profile.collide_characters) add(feet, profile.radius, profile.half_height);
}

void TakenSpace::take_from(const TakenSpace& other, std::size_t number) {
  const Capsule& capsule = other.capsules_[number];
  add(capsule.feet, capsule.radius, capsule.half_height);
}

void TakenSpace::add(const Vec3d& feet, float radius, float half_height) {
  // A cell is from one to two capsules wide and high.
  const auto per_cm = [](float half) { return std::ldexp(0.25, -std::ilogb(half)); };
  const Vec3d cells_per_cm{per_cm(radius), per_cm(radius), per_cm(half_height)};
  auto grid = std::ranges::find(grids_, cells_per_cm, &Grid::cells_per_cm);
  if (grid == grids_.end()) grid = grids_.insert(grid, {cells_per_cm, 0, 0, {feet, feet}});
  grid->radius = max(grid->radius, double{radius});
  grid->height = max(grid->height, 2.0 * half_height);
  grid->feet = grid->feet.with_point(feet);

  auto linked = static_cast<std::uint32_t>(capsules_.size());
  capsules_.push_back({feet, radius, half_height, static_cast<std::uint32_t>(grid - grids_.begin()), kNone});
  if (2 * capsules_.size() > newest_.size()) {
    newest_.assign(std::max<std::size_t>(2 * newest_.size(), 2), kNone);
    linked = 0;
  }
  for (; linked < capsules_.size(); ++linked)
    capsules_[linked].next = std::exchange(newest_beside(capsules_[linked]), linked);
}

void TakenSpace::keep_first(std::size_t count) {
  for (; capsules_.size() > count; capsules_.pop_back())
    newest_beside(capsules_.back()) = capsules_.back().next;
}

}  // namespace throng::tools
