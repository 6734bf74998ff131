// The Constraints stage: how characters keep out of each other.
//
// Each pair of neighbours splits the gap between them with an upright plane, and each keeps to its own side
// (Zhou et al., "Buffered Voronoi Cells", 2017). So neither needs to know where the other is going, nobody
// can stand on anybody, and no pressure builds up that could force someone into a wall.
//
// Two walkers of whom one is well above the other split the height between them instead. One who needs more
// than its half publishes that, and in the next tick both take the upright plane.
#pragma once

#include "engine/crowd/neighbour_lists.h"
#include "engine/crowd/published.h"
#include "engine/crowd/strangers.h"

namespace throng::engine {

inline constexpr float kFastestNudge = 300;  // cm/s

// The most (cm) that a character is moved out of others in a tick.
template <class T>
THRONG_INLINE T longest_push(T radius, float seconds) {
  return min(T(kFastestNudge * seconds), radius * T(0.5F));
}

// Half-planes for each character of a block, in columns like its neighbours.
struct alignas(64) Constraints {
  static constexpr std::uint32_t kNobody = UINT32_MAX;
  static constexpr float kEndless = 1e30F;

  // It may go `room` cm along `toward`, from where it starts to move plus its push.
  struct Plane {
    Column2 toward;
    Column<float> room;           // kEndless where this character has no such plane
    Column<std::uint32_t> other;  // a place; kNobody for the edge of what it knows
  };

  Column<std::uint16_t> count;  // the same throughout a group of lanes
  Column2 push;                 // cm out of those that it overlaps; it is no part of the velocity
  RowSet pushed;

  // Walkers who may climb or descend only so far (cm), since they might meet a neighbour there. Beyond
  // `sure_climb`, they must also look for strangers.
  RowSet climb_limited;
  Column<float> most_climb, sure_climb;
  Strangers strangers;

  Plane planes[NeighbourList::kMost + 4];
};

struct CrowdKernels;

// `buried_time` is advanced for those who are buried.
void build_constraints(const CrowdKernels& kernels, const PublishedRow* rows, const Reach& reach,
                       const Neighbours& neighbours, std::size_t count, float seconds,
                       Column<float>& buried_time, Constraints& constraints);

}  // namespace throng::engine
