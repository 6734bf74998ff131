// Getting over what is lower than step_height.
//
// Whether an obstacle is a step is decided by scouting for its top with a sphere, not by where this one move
// would land. The answer is then the same at any speed, angle and tick rate. The capsule is lifted only as
// far as that top, so it needs no more headroom than standing there does; the move goes on, and the floor
// query lowers it again.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// An edge is a tread, not trim on a wall, if the axis can come within this share of the radius of it.
inline constexpr float kTreadReach = 0.89F;

inline double top_of(const collision::Triangle& triangle) {
  return double{triangle.anchor.z} + max(triangle.a.z, max(triangle.b.z, triangle.c.z));
}

// Rules out most walls with no query.
bool might_be_step(const Mover& mover, const Contact& hit, const Vec3d& contact);

// Lifts the capsule over what `hit` met on the way along `wanted`. Yields the height gained: 0 if it is no
// step.
Task<float> step_up(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& wanted);

}  // namespace throng::engine
