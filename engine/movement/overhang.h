// A walker may hang on an edge with most of its width, but a crowd must not put it there.
#pragma once

#include "engine/movement/ground_move.h"

namespace throng::engine {

inline bool is_turned_by_others(const Walker& walker) {
  return walker.ref().get(&Steering::guard_left) + walker.ref().get(&Steering::crowding) > 0;
}

// Whether its stride has taken it out along the edge that its floor probe met, while it keeps off ledges and
// others have a hand in where it goes.
inline bool is_edged_out(const Walker& walker, const Contact& probe) {
  constexpr float kLeastOverhang = 0.2F;  // radii
  const Vec3f outward = flat(probe.normal);
  return probe.blocked() && !probe.on_face() && length_squared(outward) > square(kLeastOverhang) &&
         dot(outward, walker.progress - walker.start_progress) > 0 && !walker.may_leave_ledges() &&
         (is_turned_by_others(walker) || walker.touches_neighbour());
}

// And that edge is no step, nor a gap or a narrow ledge that its own way leads over.
Task<bool> is_edged_over_drop(const Walker& walker, const Contact& probe);

}  // namespace throng::engine
