// A group of lanes, and what they see of the others.
#pragma once

#include "engine/crowd/kernels/row_lanes.h"
#include "engine/steering/kernels/following.h"

namespace throng::THRONG_ISA {

// Someone on the same storey.
struct Sighting {
  Vec2s offset;
  Floats distance;
  Floats clearance;  // the distance at which the two are kept apart

  [[nodiscard]] THRONG_INLINE static Sighting of(const Separations& separation) {
    return {separation.offset, length(separation.offset), separation.radii};
  }

  [[nodiscard]] THRONG_INLINE Floats gap() const { return distance - clearance; }
  [[nodiscard]] THRONG_INLINE Vec2s toward() const {
    return offset * (Floats(1) / max(distance, Floats(kTiny)));
  }
};

struct Onlookers : BlockLanes {
  const engine::Surrounders& others;
  RowLanes rows;
  Uprights own;

  THRONG_INLINE Onlookers(const engine::Block& block, std::size_t first,
                          const engine::Surrounders& surrounders)
      : BlockLanes(block, first),
        others(surrounders),
        rows(others.rows, others.reach.place + first),
        own(rows.capsule()) {}

  // Calls `visit(rows, exists)` in order of id, for those who asked for all that they see.
  template <class Visit>
  THRONG_INLINE void for_each_seen(Mask who, Visit visit) const {
    for_each_neighbour(others.rows, others.neighbours.seen, first(), who, visit);
  }
};

THRONG_INLINE Mask is_held_up(const RowLanes::Motion& other) {
  constexpr float kHeldUpShare = 0.3F;
  return dot(other.velocity, other.wish) < Floats(kHeldUpShare) * length_squared(other.wish);
}

}  // namespace throng::THRONG_ISA
