// Drops, jumps and ladders. Each is an ordinary swept move, whose velocity is chosen in every tick.
#pragma once

#include "engine/steering/intent.h"
#include "engine/steering/traveller.h"

namespace throng::engine {

// It is at its next corner, and the one after is no walk.
void begin_leap(const Traveller& traveller);

// For one that is leaping. `ref` is the traveller, whose mode and velocity this may set.
void leap_on(const Traveller& traveller, CharacterRef ref, float seconds, Intent& intent);

}  // namespace throng::engine
