// The narrow phase, as each backend provides it. Kernels take plain arrays and neither allocate nor throw.
#pragma once

#include <cstddef>
#include <cstdint>

#include "collision/cell.h"
#include "collision/query.h"
#include "simd/backend.h"

namespace throng::collision {

// A query and a triangle that it might touch: the unit of work that fills a lane.
struct Pair {
  const Triangle* triangle;
  std::uint32_t query;
  float t;  // what the last stage learnt of the time of contact
};

// Each list has room for `count` + simd::kMaxLanes pairs. All but `pairs` are scratch.
struct PairLists {
  Pair* pairs;
  std::size_t count;
  Pair* sphere_edges;
  Pair* capsule_edges;
  Pair* contacts;
};

// The boxes of a run of queries.
struct alignas(64) BoxColumns {
  static constexpr std::size_t kCapacity = 32;
  float columns[6][kCapacity];

  THRONG_INLINE Box operator[](std::size_t i) const {
    return {{columns[0][i], columns[1][i], columns[2][i]}, {columns[3][i], columns[4][i], columns[5][i]}};
  }
};

struct Kernels {
  void (*bound)(const Query* queries, std::size_t count, BoxColumns& boxes);

  // Writes a pair for each of the cell's triangles whose box overlaps `box`, and returns how many.
  std::size_t (*cull)(const Cell& cell, const Box& box, std::uint32_t query, Pair* pairs);

  // Improves `hits`, which start as misses. A query's pairs must all be present, in the level's order. Pairs
  // that do not touch have no effect, so it does not matter how generously they were nominated.
  void (*decide)(const Query* queries, const PairLists& lists, Hit* hits);
  void (*decide_plumbs)(const Query* queries, const PairLists& lists, Plumbs* plumbs);
};

}  // namespace throng::collision

namespace throng {
const collision::Kernels& collision_kernels(simd::Backend backend);
}
