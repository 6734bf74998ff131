// Pair tests over the grid.
#include "engine/steering/kernels/avoidance.h"
#include "simd/quads.h"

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
    count =
        static_cast<std::size_t>(append_lanes(found + count, at, bits(near) & first_lanes(end - at)) - found);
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
