// A lane's worth of (query, triangle) pairs, transposed.
#pragma once

#include "collision/kernels.h"
#include "simd/lanes.h"

namespace throng::THRONG_ISA {

// Any time above 1 is a miss.
inline constexpr float kNever = 2;

// Lengths are in the triangle's frame, whose origin is its anchor.
struct PairLanes {
  Vec3s a, b, c, normal;
  Vec3s origin, delta;
  Floats radius, axis;
};

THRONG_INLINE PairLanes load_pairs(const collision::Query* queries, const collision::Pair* pairs) {
  const auto triangle_row = [&](Vec3f collision::Triangle::*row) __attribute__((always_inline)) {
    return load_row([&](std::size_t lane)
                        __attribute__((always_inline)) { return &(pairs[lane].triangle->*row); });
  };
  const auto query_row = [&](Vec3f collision::Query::*row) __attribute__((always_inline)) {
    return load_row([&](std::size_t lane)
                        __attribute__((always_inline)) { return &(queries[pairs[lane].query].*row); });
  };
  const Row anchor = triangle_row(&collision::Triangle::anchor);
  const Row a = triangle_row(&collision::Triangle::a);
  const Row b = triangle_row(&collision::Triangle::b);
  const Row c = triangle_row(&collision::Triangle::c);
  const Row query_anchor = query_row(&collision::Query::anchor);
  const Row offset = query_row(&collision::Query::offset);
  const Row delta = query_row(&collision::Query::delta);
  // The large parts cancel exactly before the small one is added.
  const Vec3s origin = (query_anchor.xyz - anchor.xyz) + offset.xyz;
  return {a.xyz, b.xyz, c.xyz, {anchor.w, a.w, b.w}, origin, delta.xyz, query_anchor.w, offset.w};
}

// Calls `visit(group, lanes)` for each lane's worth of pairs. The last group is padded with copies, which the
// bits in `lanes` leave out.
template <class Visit>
THRONG_INLINE void for_each_group(collision::Pair* pairs, std::size_t count, Visit visit) {
  for (std::size_t i = count; i % kLanes != 0; ++i) pairs[i] = pairs[count - 1];
  for (std::size_t i = 0; i < count; i += kLanes) visit(pairs + i, first_lanes(count - i));
}

}  // namespace throng::THRONG_ISA
