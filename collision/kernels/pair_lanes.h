// A lane's worth of (query, triangle) pairs, transposed.
#pragma once

#include "collision/kernels.h"
#include "simd/quads.h"

namespace throng::THRONG_ISA {

// Any time above 1 is a miss.
inline constexpr float kNever = 2;

// Lengths are in the triangle's frame, whose origin is its anchor.
struct PairLanes {
  Vec3s a, b, c, normal;
  Vec3s origin, delta;
  Floats radius, axis, min_approach;
};

// Which pairs fill the lanes: those in a row, or those on a list.
struct InRow {
  std::size_t first;
  THRONG_INLINE std::size_t operator[](std::size_t lane) const { return first + lane; }
};
using OnList = const std::uint32_t*;

// `Asked` starts with the same three quads as a Query.
template <class Asked, class Group, class TriangleOf>
THRONG_INLINE PairLanes load_pairs(const Asked* queries, const collision::Pairs& pairs, Group group,
                                   TriangleOf triangle_of) {
  const auto& [anchor, a, b, c] =
      load_quads<4>([&](std::size_t lane) THRONG_INLINED { return triangle_of(group[lane]); }).at;
  const auto& [query_anchor, offset, delta] =
      load_quads<3>([&](std::size_t lane) THRONG_INLINED { return queries + pairs.query[group[lane]]; }).at;
  // The large parts cancel exactly before the small one is added.
  const Vec3s origin = (query_anchor.xyz - anchor.xyz) + offset.xyz;
  return {a.xyz, b.xyz, c.xyz, {anchor.w, a.w, b.w}, origin, delta.xyz, query_anchor.w, offset.w, delta.w};
}

template <class Asked, class Group>
THRONG_INLINE PairLanes load_pairs(const Asked* queries, const collision::Pairs& pairs, Group group) {
  return load_pairs(queries, pairs, group,
                    [&](std::size_t pair) THRONG_INLINED { return pairs.triangle[pair]; });
}

// These call `visit(group, lanes)` for each lane's worth of pairs. The last group is padded with copies,
// which the bits in `lanes` leave out.
template <class Visit>
THRONG_INLINE void for_each_group(const collision::Pairs& pairs, Visit visit) {
  const std::size_t count = pairs.count;
  if (count == 0) return;
  const collision::Triangle* const last_triangle = pairs.triangle[count - 1];
  const std::uint32_t last_query = pairs.query[count - 1];
  for (std::size_t i = 0; i < 2 * kLanes; ++i) pairs.triangle[count + i] = last_triangle;
  for (std::size_t i = 0; i < kLanes; ++i) pairs.query[count + i] = last_query;
  for (std::size_t i = 0; i < count; i += kLanes) visit(InRow{i}, first_lanes(count - i));
}

template <class Visit>
THRONG_INLINE void for_each_group(std::uint32_t* list, std::uint32_t* end, Visit visit) {
  if (end == list) return;
  const std::uint32_t last = end[-1];
  for (std::size_t i = 0; i < kLanes; ++i) end[i] = last;
  for (; list < end; list += kLanes) visit(OnList{list}, first_lanes(static_cast<std::size_t>(end - list)));
}

// Those of the next group, in the first stage that reads them.
THRONG_INLINE void prefetch_triangles(const collision::Pairs& pairs, InRow group) {
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < kLanes; ++lane) simd::prefetch(pairs.triangle[group[kLanes + lane]]);
}

}  // namespace throng::THRONG_ISA
