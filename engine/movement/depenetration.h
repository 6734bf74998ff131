// Getting out of the level.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// Moves the capsule to a free place nearby, if it is not in one, without taking its centre through any
// triangle. Where there is none, it stays, stops and is marked as stuck, and this yields false.
Task<bool> depenetrate(const Mover& mover);

}  // namespace throng::engine
