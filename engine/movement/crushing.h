// A character that a moving body has left no room. The body passes into it, and it goes on as if that body
// were not there. If the body is its floor, it is pinned at its height instead.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// `start` is its origin before the step.
void crush(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& motion,
           const Vec3d& start);

// Ends the crush if it has room again and is outside the body.
Task<> try_release(const Mover& mover);

void end_crush(CharacterRef ref);

}  // namespace throng::engine
