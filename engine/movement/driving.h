// What drives a character besides its input: forces, launches, knock-backs and root motion. These stages go
// before and after the kernels, for the few characters that have extras.
#pragma once

#include "engine/movement/motion_sources.h"
#include "engine/movement/mover.h"

namespace throng::engine {

// One slice of a knock-back. The character moves at its mean speed, and has its final speed only afterwards.
struct Braking {
  float speed;      // cm/s at the start
  float mean;       // cm/s; 0 if something else sets the velocity
  float seconds;    // of the slice
  float time_left;  // s of the tick after it
};

struct Driven : Mover {
  Orders orders;
  SourceVelocities sources;
  Vec3f animation_velocity;
  Vec3d start_feet;
  float start_yaw;
  std::optional<Vec3f> root_velocity;  // what root motion made of this slice's velocity
  std::optional<Braking> braking{};
};

// Takes the host's orders, and samples root motion.
Driven begin_driving(const Mover& mover);

// The most (cm/s) that all this can add in the tick.
float speed_of(const Driven& driven);

// Takes the additive sources out of the velocity, so that they do not compound.
void before_update(Driven& driven);

// Replaces the kernels' velocity, or adds to it.
void after_update(Driven& driven, float seconds);

// Under root motion a wall takes nothing from the velocity. A knock-back slows to its final speed.
void after_move(Driven& driven);

// After ordinary turning.
void end_driving(const Driven& driven);

}  // namespace throng::engine
