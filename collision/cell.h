#pragma once

#include <cstddef>
#include <cstdint>

#include "collision/geometry.h"
#include "simd/backend.h"

namespace throng::collision {

// Every triangle that a query inside `reach` can touch, in the level's order. Six columns of box bounds
// (low x, y, z, then high x, y, z) come before the header, and a column of triangles after it.
//
// A bound is a 15-bit count of notches from the reach's low corner, which is at a whole number of cm.
// Rounding keeps order, so boxes that overlap still do.
struct alignas(8) Cell {
  Box reach;
  std::uint16_t count;
  bool is_dense;         // it would have had too many, so it lists none and serves nobody
  std::uint32_t layers;  // of all its triangles

  static constexpr std::size_t kBoundColumns = 6;
  static constexpr float kNotchesPerCm = 8;
  static constexpr float kLargestReach = 4000;  // cm

  // Of a point inside the reach.
  [[nodiscard]] THRONG_INLINE Vec3<std::int16_t> notch_of(const Vec3f& point) const {
    const Vec3f notches = (point - reach.low) * kNotchesPerCm;
    return {static_cast<std::int16_t>(notches.x), static_cast<std::int16_t>(notches.y),
            static_cast<std::int16_t>(notches.z)};
  }

  // Leaves room for a kernel to read a full register at the end of the last column of bounds.
  THRONG_INLINE static std::size_t bytes_for(std::size_t entries) {
    constexpr std::size_t kRegister = simd::kMaxLanes * sizeof(float);
    const std::size_t rest = sizeof(Cell) + entries * sizeof(std::uintptr_t);
    return bound_bytes(entries) + (rest < kRegister ? kRegister : rest);
  }
  THRONG_INLINE static std::size_t bound_bytes(std::size_t entries) {
    return (entries + entries % 2) * kBoundColumns * sizeof(std::int16_t);
  }
  [[nodiscard]] THRONG_INLINE const std::int16_t* bounds(std::size_t column) const {
    return reinterpret_cast<const std::int16_t*>(reinterpret_cast<const char*>(this) - bound_bytes(count)) +
           column * count;
  }
  [[nodiscard]] THRONG_INLINE const Triangle* const* triangles() const {
    return reinterpret_cast<const Triangle* const*>(this + 1);
  }
};

// It overlaps and contains nothing.
inline constexpr Cell kNoCell{kNowhere, 0, false, 0};

// A longer sweep's box would hold mostly what it passes far from, so no cell serves it.
inline constexpr float kLongestInCell = 250;

}  // namespace throng::collision
