// The narrow phase, as each backend provides it. Kernels take plain arrays and neither allocate nor throw.
#pragma once

#include <cstddef>
#include <cstdint>

#include "collision/cell.h"
#include "collision/free_region.h"
#include "collision/query.h"
#include "simd/backend.h"

namespace throng::collision {

// A pair is a query and a triangle that it might touch: the unit of work that fills a lane.
struct Pairs {
  // Kernels write this far past the last pair that they keep.
  static constexpr std::size_t kSpill = 2 * simd::kMaxLanes;

  const Triangle** triangle;
  std::uint32_t* query;
  std::size_t count;
  std::size_t capacity;  // each array is longer by kSpill

  // Scratch: what the last stage learnt of each pair, and lists of pairs by number.
  float* learnt;
  std::uint32_t *sphere_edges, *capsule_edges, *contacts;
};

// Of a sweep whose triangles were nominated only up to the time `horizon`: whether the rest could have
// changed its hit.
struct Doubt {
  float horizon = 1;
  bool of_any_hit = false;
  bool of_this_hit = false;

  [[nodiscard]] bool clouds(const Hit& hit) const {
    return horizon < 1 && !hit.overlapping() && (hit.t > horizon || of_any_hit || of_this_hit);
  }
};

// Where a run of queries looks for triangles. Columns of boxes go low x, y, z, then high x, y, z.
struct alignas(64) Run {
  static constexpr std::size_t kCapacity = 64;
  using Boxes = float[6][kCapacity];

  Boxes boxes;
  Boxes reaches;  // of the cells

  // What is wanted of a box. Its edges are rounded by `radius`. Seen from above, it holds a line that is
  // `way` long, and nothing matters that is farther from that than `radius` and `spread` together.
  float radius[kCapacity], spread[kCapacity], way[2][kCapacity];

  // The same in a cell's notches, after the box's six: as `cull` needs them.
  enum Notch : std::uint8_t {
    kRounding = 6,
    kMagnifier,
    kMostSquare,
    kMiddleX,
    kMiddleY,
    kHalfWayX,
    kHalfWayY,
    kSlack,
    kNotches
  };
  std::int16_t notches[kNotches][kCapacity];
  const Cell* cells[kCapacity + simd::kMaxLanes];
  std::size_t first;  // the number of its first query
  std::size_t count;
};

// What the stages of one run's survey hand on.
struct alignas(64) Survey {
  // A capsule at rest on its face. The first quads are as in a Query.
  struct alignas(64) Stance {
    Vec3f anchor;
    float radius;
    Vec3f offset;
    float top;
    Vec3f delta;  // the stride
    float margin;
    Vec3f normal;
    float drop;  // from the end of the stride
  };

  const Triangle* const* walls;  // null, or the one that each stride slides along
  bool seeks_bare;
  float bare_lengths[Run::kCapacity];  // for which each would be bare

  Stance stances[Run::kCapacity];
  FreeRegion drafts[Run::kCapacity];  // each centred on its start
  const Triangle* faces[Run::kCapacity];
  float drops[Run::kCapacity];
  float lengths[Run::kCapacity];  // negative if there is no free region
};

struct Kernels {
  // Fills in the boxes, and each asker's recent cell. Returns a bit for each query that needs more thought:
  // that cell does not serve it, or it has a filter.
  std::uint64_t (*bound)(const Query* queries, Run& run);
  void (*notch)(Run& run);

  // Appends a pair for each triangle whose bounds meet what a query wants, from the run's query `from` up to
  // `to`. Returns where it stopped, which is sooner if the pairs might not fit.
  std::size_t (*cull)(const Run& run, std::size_t from, std::size_t to, Pairs& pairs);

  // Improves `hits`, which start as misses. A query's pairs must all be present, in the level's order. Pairs
  // that do not touch have no effect, so it does not matter how generously they were nominated. `doubts` is
  // null, or has one for each query.
  void (*decide)(const Query* queries, const Pairs& pairs, Hit* hits, Doubt* doubts);
  void (*decide_plumbs)(const Query* queries, const Pairs& pairs, Plumbs* plumbs);

  // The stages of a survey. The first two leave the boxes in which the next needs its pairs. The last returns
  // a bit for each stride that is sure to miss and to end in its free region.
  void (*look_down)(const Query* strides, Run& run);
  void (*find_faces)(const Query* strides, Run& run, const Pairs& pairs, Survey& survey);
  std::uint64_t (*fit_regions)(const Run& run, const Pairs& pairs, Survey& survey,
                               FreeRegion* const* regions);
};

}  // namespace throng::collision

namespace throng {
const collision::Kernels& collision_kernels(simd::Backend backend);
}
