// Giving way to moving bodies.
//
// Seen from a body, a character has moved from where the body would have carried it to where it is. Sweeping
// that way against the body finds the push at any speed, however thin the body is. The push itself is swept
// against the fixed level, so nobody is ever pushed through that.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// Whether a body that moves in this step could carry or touch it.
bool is_near_moving_body(const Mover& mover);

// Carries it, pushes it out of the way, crushes it where there is no room, and frees it when there is again.
Task<> meet_moving_bodies(const Mover& mover);

}  // namespace throng::engine
