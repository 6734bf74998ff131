// One slice of Walking, for a batch of characters.
#pragma once

#include <span>

#include "engine/movement/cornering.h"

namespace throng::engine {

// Sets a walker up to cover its velocity for `seconds`. False if it stands still, and so keeps its floor.
bool begin_walk(Walker& walker, const Mover& mover, float seconds);

// Whoever starts to fall hands the rest of the slice back to the tick.
void walk(Probes& probes, std::span<Walker> walkers, Cornering& cornering);

}  // namespace throng::engine
