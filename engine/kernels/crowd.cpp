// Pair tests over the grid.
#include "engine/kernels/avoidance.h"

namespace throng::THRONG_ISA {
namespace {

using engine::GridSearch;
using engine::GridView;

THRONG_INLINE std::size_t search_entries(const GridView& grid, const GridSearch& search, std::uint32_t first,
                                         std::uint32_t end, std::uint32_t* found, std::size_t count) {
  if (end - first > GridSearch::kMostPerRow) {
    first += (search.salt * 0x9E3779B1U >> 8) % (end - first - GridSearch::kMostPerRow + 1);
    end = first + GridSearch::kMostPerRow;
  }
  if (count + (end - first) > GridSearch::kMostFound) return count;
  for (std::uint32_t at = first; at < end; at += kLanes) {
    const Floats across = square(load(grid.x + at) - Floats(search.centre.x)) +
                          square(load(grid.y + at) - Floats(search.centre.y));
    const Mask near = across <= Floats(square(search.radius)) &&
                      abs(load(grid.z + at) - Floats(search.centre.z)) <= Floats(search.half_height);
    std::uint32_t lanes = bits(near) & first_lanes(end - at);
    // A few are written whether or not they are wanted, since a loop over so few would be mispredicted.
    const std::size_t next_count = count + static_cast<std::size_t>(__builtin_popcount(lanes));
    do {
      for (std::size_t i = 0; i < (kLanes == 1 ? 1 : 4); ++i, lanes &= lanes - 1)
        found[count++] = at + static_cast<std::uint32_t>(__builtin_ctz(lanes | 1U << 31));
    } while (lanes != 0);
    count = next_count;
  }
  return count;
}

std::size_t search(const GridView& grid, const GridSearch& search, std::uint32_t* found) {
  const std::uint32_t width = 1U << grid.column_bits;
  const std::uint32_t first = search.first_column & (width - 1);
  const std::uint32_t end = first + search.columns;
  std::size_t count = 0;
  for (std::uint32_t row = search.first_row; row != search.first_row + search.rows; ++row) {
    const std::uint32_t* starts = grid.starts + ((row & ((1U << grid.row_bits) - 1)) << grid.column_bits);
    count = search_entries(grid, search, starts[first], starts[end < width ? end : width], found, count);
    if (end > width) count = search_entries(grid, search, starts[0], starts[end - width], found, count);
  }
  return count;
}

}  // namespace

extern const engine::CrowdKernels kCrowdKernels{search, avoid};

}  // namespace throng::THRONG_ISA
