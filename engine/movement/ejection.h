// Putting out a character whose centre is in a solid body.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

bool is_in_solid(const Mover& mover);

// Moves it to the nearest free place that has ground below, or failing that, to the nearest. It goes through
// no hollow mesh, and down through no other body. Yields false, and moves nothing, if there is no such place.
Task<bool> eject(const Mover& mover);

}  // namespace throng::engine
