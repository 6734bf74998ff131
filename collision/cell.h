#pragma once

#include <cstddef>
#include <cstdint>

#include "collision/geometry.h"
#include "simd/backend.h"

namespace throng::collision {

// Every triangle that a query inside `reach` can touch, in the level's order. The header is followed by six
// columns of box bounds (low x, y, z, then high x, y, z) and a column of triangles.
struct Cell {
  Box reach;
  std::uint32_t count;
  std::uint32_t unused;

  static constexpr std::size_t kBoundColumns = 6;

  // Leaves room for a kernel to read a full set of lanes at the end of the last bound column.
  THRONG_INLINE static std::size_t bytes_for(std::size_t entries) {
    const std::size_t triangle_bytes = entries * sizeof(std::uintptr_t);
    constexpr std::size_t kOverread = simd::kMaxLanes * sizeof(float);
    return sizeof(Cell) + entries * kBoundColumns * sizeof(float) +
           (triangle_bytes > kOverread ? triangle_bytes : kOverread);
  }
  [[nodiscard]] THRONG_INLINE const float* bounds(std::size_t column) const {
    return reinterpret_cast<const float*>(this + 1) + column * count;
  }
  [[nodiscard]] THRONG_INLINE const Triangle* const* triangles() const {
    return reinterpret_cast<const Triangle* const*>(bounds(kBoundColumns));
  }
};

}  // namespace throng::collision
