// One value for each character of a block.
#pragma once

#include <cstddef>
#include <type_traits>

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

// Calls `visit` with the columns side by side, an axis at a time if they have three.
template <class Visit, class... Columns>
void visit_column(Visit& visit, Columns&... columns) {
  if constexpr ((std::is_array_v<Columns> && ...)) {
    visit(columns...);
  } else {
    visit(columns.x...);
    visit(columns.y...);
    visit(columns.z...);
  }
}

// Calls `visit` with the same members of each table.
template <class Visit, class... Tables>
auto column_visitor(Visit& visit, Tables&... tables) {
  return [&](auto... members) {
    const auto one = [&](auto member) { visit_column(visit, tables.*member...); };
    (one(members), ...);
  };
}

}  // namespace throng::engine
