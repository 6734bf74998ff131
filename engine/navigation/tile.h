// Baking one tile of a navigation mesh, with Recast.
#pragma once

#include <vector>

#include "collision/level.h"
#include "engine/state/profile.h"

namespace throng::engine {

// What a navigation mesh depends on, of a profile.
struct NavSize {
  explicit NavSize(const Profile& profile);

  static constexpr int kCellsPerTile = 64;
  [[nodiscard]] double tile_width() const { return double{cell} * kCellsPerTile; }
  [[nodiscard]] int radius_in_cells() const;
  // How far outside a tile the level matters to it, in cells.
  [[nodiscard]] int border() const { return radius_in_cells() + 3; }

  float radius, height, step_height, walkable_z, cell;
  std::uint32_t ignored_layers;

  friend bool operator==(const NavSize&, const NavSize&) = default;
};

struct TileKey {
  std::int32_t x, y;
  friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

// In Detour's format, about `origin`; empty if there is nowhere to walk.
std::vector<unsigned char> bake_tile(const collision::Level& level, const NavSize& size, const Vec3d& origin,
                                     TileKey key);

}  // namespace throng::engine
