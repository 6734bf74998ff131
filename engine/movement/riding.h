// Standing on a moving body. A rider's velocity is its own, so the base's is taken off when it lands and
// handed back when it leaves the ground.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// Takes a character along with the body that it stands on, as far as the fixed level allows. Yields true if
// it went all the way and stands on the body just as it did.
Task<bool> carry(const Mover& mover);

// Of what was hit, along the normal.
Vec3f surface_velocity(const Mover& mover, const Contact& hit, const Vec3d& contact);

// The part of its ground's velocity that its profile takes on.
Vec3f inheritable(const Mover& mover, const Vec3f& velocity);
// For one that has left that ground.
void inherit(const Mover& mover, const Vec3f& velocity);

// For a character that has just landed.
void board(const Mover& mover);

// At the end of a tick, since whoever left during it has been carried for all of it.
void update_base(const Mover& mover);

}  // namespace throng::engine
