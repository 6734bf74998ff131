// The records that the level is made of.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/vector.h"

namespace throng::collision {

// In world space. Boxes only ever cull, and are padded well past their rounding, so they never decide a
// result.
template <class T>
struct BoxOf {
  Vec3<T> low, high;

  [[nodiscard]] THRONG_INLINE bool overlaps(const BoxOf& other) const {
    return low.x <= other.high.x && low.y <= other.high.y && low.z <= other.high.z && other.low.x <= high.x &&
           other.low.y <= high.y && other.low.z <= high.z;
  }
  [[nodiscard]] THRONG_INLINE bool contains(const BoxOf& other) const {
    return low.x <= other.low.x && low.y <= other.low.y && low.z <= other.low.z && other.high.x <= high.x &&
           other.high.y <= high.y && other.high.z <= high.z;
  }
  [[nodiscard]] THRONG_INLINE BoxOf with(const BoxOf& other) const {
    return {min(low, other.low), max(high, other.high)};
  }
  // Grown by `margin` plus a few times the spacing of floats this far from the origin.
  [[nodiscard]] THRONG_INLINE BoxOf padded(T margin) const {
    constexpr float kRounding = 0x1p-21F;
    const Vec3<T> pad = max(-low, high) * T(kRounding) + Vec3<T>{margin, margin, margin};
    return {low - pad, high + pad};
  }
};
using Box = BoxOf<float>;

inline constexpr Box kNowhere{{1e30F, 1e30F, 1e30F}, {-1e30F, -1e30F, -1e30F}};

// Some boxes side by side, so that the compiler tests them all at once.
template <std::size_t kCount>
struct BoxColumns {
  float low[3][kCount], high[3][kCount];

  // Nothing overlaps these.
  static BoxColumns empty() {
    BoxColumns columns;
    for (std::size_t i = 0; i < kCount; ++i) columns.set(i, kNowhere);
    return columns;
  }

  THRONG_INLINE Box operator[](std::size_t i) const {
    return {{low[0][i], low[1][i], low[2][i]}, {high[0][i], high[1][i], high[2][i]}};
  }
  THRONG_INLINE void set(std::size_t i, const Box& box) {
    low[0][i] = box.low.x;
    low[1][i] = box.low.y;
    low[2][i] = box.low.z;
    high[0][i] = box.high.x;
    high[1][i] = box.high.y;
    high[2][i] = box.high.z;
  }

  // A bit for each.
  [[nodiscard]] THRONG_INLINE std::uint32_t overlapping(const Box& box) const {
    float gaps[kCount];
#pragma GCC unroll 1
    for (std::size_t i = 0; i < kCount; ++i)
      gaps[i] = largest_of(max((*this)[i].low - box.high, box.low - (*this)[i].high));
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < kCount; ++i) bits |= (gaps[i] <= 0 ? 1U : 0U) << i;
    return bits;
  }
};

// A point near this one that floats hold exactly, anywhere in the world's range. Plain rounding would do, but
// GCC 12 drops a vectorised conversion from double to float and back.
template <class Double>
THRONG_INLINE Vec3<Double> anchor_near(const Vec3<Double>& point) {
  constexpr double kToMultipleOf128 = 0x1.8p59;
  const Vec3<Double> shift{kToMultipleOf128, kToMultipleOf128, kToMultipleOf128};
  return (point + shift) - shift;
}

// One cache line, in four quads that kernels load whole. The corners are relative to an anchor near them,
// which keeps them as exact 100 km out as at the origin. `a` to `b` is the longest edge.
struct alignas(64) Triangle {
  Vec3f anchor;
  float normal_x;
  Vec3f a;
  float normal_y;
  Vec3f b;
  float normal_z;
  Vec3f c;
  std::uint32_t body;

  [[nodiscard]] THRONG_INLINE Vec3f normal() const { return {normal_x, normal_y, normal_z}; }
};

}  // namespace throng::collision
