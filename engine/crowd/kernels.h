// The crowd's arithmetic, as each backend provides it.
#pragma once

#include <cstdint>

#include "engine/state/column.h"

namespace throng::engine {

// Characters in order of grid square. The grid wraps around, so one square holds places that are far apart.
struct GridView {
  static constexpr float kSquare = 128;  // cm
  const std::uint32_t* starts;           // of each square, row by row, and then the end
  const float *x, *y, *z;                // rough centres; padded by simd::kMaxLanes
  std::uint32_t column_bits, row_bits;
};

// An upright cylinder, and the squares that it covers.
struct GridSearch {
  static constexpr std::size_t kMostFound = 256;
  // In a heap of characters on one spot, each sees only this many of a row.
  static constexpr std::uint32_t kMostPerRow = 64;
  Vec3f centre;
  float radius, half_height;
  std::uint32_t first_column, columns, first_row, rows;
  std::uint32_t salt;  // picks which
};

// The characters of a block that avoid others, side by side. Vectors are horizontal.
struct alignas(64) Avoiders {
  static constexpr std::size_t kNeighbours = 6;
  struct Flat {
    Column<float> x, y;
  };
  struct Neighbour {
    Flat offset, velocity;
    Column<float> clearance;  // the two radii
    Column<float> share;      // of the avoiding that falls to this character; 0 for no neighbour
    Column<float> opposes;    // 1 unless they are going the same way
  };
  Neighbour neighbours[kNeighbours];
  Flat velocity;
  Flat wish;  // replaced by the velocity to take
  Flat wall;
  Column<float> wall_approach;  // the most speed allowed toward the wall
  Column<float> wall_opposes, per_horizon, speed_limit;
};

struct CrowdKernels {
  // Writes the entries whose centres are in the cylinder, row by row, and returns how many.
  std::size_t (*search)(const GridView& grid, const GridSearch& search, std::uint32_t* found);

  void (*avoid)(Avoiders& avoiders, std::size_t count);
};

}  // namespace throng::engine

namespace throng {
const engine::CrowdKernels& crowd_kernels(simd::Backend backend);
}
