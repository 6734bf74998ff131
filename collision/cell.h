#pragma once

#include <cstddef>
#include <cstdint>

#include "collision/geometry.h"
#include "simd/backend.h"

namespace throng::collision {

// Every triangle that a query inside `reach` can touch, in the level's order. Columns of their bounds come
// before the header, and a column of the triangles after it. A long list then has the boxes of its groups.
//
// A bound is a 15-bit count of notches from the reach's low corner, which is at a whole number of cm.
// Rounding keeps order, so boxes that overlap still do. The box of a triangle that is turned off the axes is
// mostly air, so it also has a strip: the narrowest that holds it, seen from above.
struct alignas(8) Cell {
  Box reach;
  std::uint16_t count;
  bool is_dense;         // it would have had too many, so it lists none and serves nobody
  std::uint32_t layers;  // of all its triangles

  // A strip is what lies between two distances along a level unit vector, which is in 32,768ths. A box goes
  // low x, y, z, then high x, y, z.
  enum Column : std::uint8_t { kAcrossX, kAcrossY, kStripLow, kStripHigh, kBox, kColumns = kBox + 6 };
  static constexpr std::size_t kGroup = 32, kMostUngrouped = 3 * kGroup;
  static constexpr int kFarthestStrip =
      15000;  // notches; no point of any reach is as far along a unit vector
  static constexpr float kNotchesPerCm = 8;
  static constexpr float kLargestReach = 4000;  // cm

  // Of a point inside the reach.
  [[nodiscard]] THRONG_INLINE Vec3<std::int16_t> notch_of(const Vec3f& point) const {
    const Vec3f notches = (point - reach.low) * kNotchesPerCm;
    return {static_cast<std::int16_t>(notches.x), static_cast<std::int16_t>(notches.y),
            static_cast<std::int16_t>(notches.z)};
  }

  THRONG_INLINE static std::size_t groups_of(std::size_t entries) {
    return entries > kMostUngrouped ? (entries + kGroup - 1) / kGroup : 0;
  }
  // Leaves room for a kernel to read a full register at the end of the last column of bounds.
  THRONG_INLINE static std::size_t bytes_for(std::size_t entries) {
    constexpr std::size_t kRegister = simd::kMaxLanes * sizeof(float);
    const std::size_t rest = sizeof(Cell) + entries * sizeof(std::uintptr_t);
    const std::size_t groups = groups_of(entries);
    return bound_bytes(entries) + (rest < kRegister ? kRegister : rest) +
           (groups > 0 ? (groups + groups % 2) * 6 * sizeof(std::int16_t) + kRegister : 0);
  }
  THRONG_INLINE static std::size_t bound_bytes(std::size_t entries) {
    return (entries + entries % 2) * kColumns * sizeof(std::int16_t);
  }
  [[nodiscard]] THRONG_INLINE const std::int16_t* bounds(std::size_t column) const {
    return reinterpret_cast<const std::int16_t*>(reinterpret_cast<const char*>(this) - bound_bytes(count)) +
           column * count;
  }
  [[nodiscard]] THRONG_INLINE const Triangle* const* triangles() const {
    return reinterpret_cast<const Triangle* const*>(this + 1);
  }
  [[nodiscard]] THRONG_INLINE const std::int16_t* group_boxes() const {
    return reinterpret_cast<const std::int16_t*>(triangles() + count);
  }
};

// It overlaps and contains nothing.
inline constexpr Cell kNoCell{kNowhere, 0, false, 0};

// A longer sweep's box would hold mostly what it passes far from, so no cell serves it.
inline constexpr float kLongestInCell = 250;

}  // namespace throng::collision
