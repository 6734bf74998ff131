// The crowd's arithmetic, as each backend provides it.
#pragma once

#include "engine/crowd/constraints.h"
#include "engine/crowd/grid.h"
#include "simd/prefetcher.h"

namespace throng::engine {

// What came of publishing a block.
struct Publication {
  RowSet drifted;  // farther from their references than the slack
  float travel;    // the longest (cm) in the last tick, on the ground
  bool differs;    // from the rows that were there
};

// The places that a search has found.
struct Found {
  static constexpr std::size_t kRoom = 2 * KeptLists::kMost;

  // Takes them, when there is no room for more. False ends the search.
  bool (*drain)(Found& found);
  void* context;
  std::size_t count;
  float radius;  // no less than that of any that it has found
  std::uint32_t places[kRoom + 2 * simd::kMaxLanes];
};

struct CrowdKernels {
  // Writes all but the ids, layers and standing heights.
  Publication (*publish)(const Block& block, const RowSet& present, const References& references, float slack,
                         PublishedRow* rows, Outline* outlines);

  // False if it was ended.
  bool (*search)(const GridView& grid, const Cylinder& cylinder, Found& found);
  // Writes at most KeptLists::kMost different places in order of id, kBlockRows apart.
  void (*put_in_order)(const PublishedRow* rows, const std::uint32_t* places, std::size_t count,
                       std::uint32_t* list);

  // Those whose kept lists do not cover their reach.
  RowSet (*find_outdated)(const Reach& reach, const KeptLists& kept, std::size_t count);
  void (*sift_nominees)(const Outline* outlines, const Reach& reach, const Nominations& nominations,
                        std::size_t count, Neighbours& neighbours, simd::Prefetcher& prefetcher);

  void (*split_gaps)(const PublishedRow* rows, const Reach& reach, const Neighbours& neighbours,
                     std::size_t count, float seconds, Constraints& constraints);
};

}  // namespace throng::engine

namespace throng {
const engine::CrowdKernels& crowd_kernels(simd::Backend backend);
}
