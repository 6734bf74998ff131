// One value for each character of a block.
#pragma once

#include <cstddef>

#include "simd/backend.h"
#include "simd/vector.h"

namespace throng::engine {

inline constexpr std::size_t kBlockRows = 256;
static_assert(kBlockRows % simd::kMaxLanes == 0);

// A spare cache line staggers the columns. Otherwise one character's values would all compete for a few sets
// of the cache.
template <class T>
using Column = T[kBlockRows + (sizeof(T) <= sizeof(float) ? simd::kMaxLanes : (63 + sizeof(T)) / sizeof(T))];

template <class T>
struct Column3 {
  Column<T> x, y, z;

  THRONG_INLINE Vec3<T> operator[](std::size_t row) const { return {x[row], y[row], z[row]}; }
  THRONG_INLINE void set(std::size_t row, const Vec3<T>& v) {
    x[row] = v.x;
    y[row] = v.y;
    z[row] = v.z;
  }
};

// Of horizontal vectors.
struct Column2 {
  Column<float> x, y;

  THRONG_INLINE Vec3f operator[](std::size_t row) const { return {x[row], y[row], 0}; }
};

}  // namespace throng::engine
