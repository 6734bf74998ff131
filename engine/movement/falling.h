// One slice of Falling, for a batch of characters.
#pragma once

#include <span>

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

bool could_be_floor(const Mover& mover, const Contact& hit);

// A landing is confirmed by a floor this near (cm).
inline float landing_reach(const Mover& mover) { return 2 * mover.most_hover(); }

// Ends a fall that try_landing() has found a floor for.
void touch_down(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& motion);

void begin_fall(Faller& faller, const Mover& mover);

// Whoever lands hands the rest of the slice back to the tick.
void fall(Probes& probes, std::span<Faller> fallers);

}  // namespace throng::engine
