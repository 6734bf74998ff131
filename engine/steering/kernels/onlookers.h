// A group of lanes, and what they see of the others.
#pragma once

#include "engine/crowd/kernels/row_lanes.h"
#include "engine/steering/kernels/following.h"

namespace throng::THRONG_ISA {

// From 0 at `low` to 1 at `high`.
THRONG_INLINE Floats ramp(Floats value, float low, float high) {
  return saturated((value - Floats(low)) * Floats(1 / (high - low)));
}

THRONG_INLINE Mask are_same(const Vec2s& a, const Vec2s& b) { return a.x == b.x && a.y == b.y; }

THRONG_INLINE void note(const BlockLanes& lanes, Mask who, engine::Hindrance hindrance,
                        engine::Steering& steering) {
  for_each_lane(bits(who), [&](std::size_t lane) { steering.hindrance[lanes.first() + lane] |= hindrance; });
}

// Its normal, or zero.
THRONG_INLINE Vec2s touched_wall(const BlockLanes& lanes, const engine::Steering& steering) {
  constexpr float kTouching = 2;  // cm
  return select(lanes.get(steering.wall_gap) < Floats(kTouching), from_above(lanes.get(steering.wall)),
                Vec2s{0.0F, 0.0F});
}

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
