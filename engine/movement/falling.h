// One slice of Falling, for a batch of characters.
#pragma once

#include <span>

#include "engine/kernels.h"
#include "engine/movement/mover.h"

namespace throng::engine {

// A character in the middle of a slice of falling, which it takes in equal legs.
struct Faller : Mover {
  Vec3f leg;
  float leg_seconds;
  std::uint32_t legs_left;
  Vec3f steering;        // the change of velocity that air control made in this slice
  float unused_seconds;  // of the leg in which it landed
};

void begin_fall(Faller& faller, const Mover& mover, const TickState& tick);

// Whoever lands hands the rest of the slice back to `tick`.
void fall(Probes& probes, std::span<Faller> fallers, TickState& tick);

}  // namespace throng::engine
