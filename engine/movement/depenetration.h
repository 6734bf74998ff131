// Getting out of the level.
#pragma once

#include <optional>

#include "engine/movement/mover.h"

namespace throng::engine {

// The push that clears `overlap` and whatever else is met on the way out, if there is one. It moves nothing.
Task<std::optional<Vec3f>> push_out(const Mover& mover, Contact overlap);

// Moves the capsule to a free place nearby, if it is not in one, without taking its centre through any
// triangle, unless that is in a solid. Where there is none, it stays, stops and is marked as stuck, and this
// yields false.
Task<bool> depenetrate(const Mover& mover);

}  // namespace throng::engine
