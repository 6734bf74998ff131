// Collide-and-slide along the ground.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// A character in the middle of a slice of walking, which it takes in equal strides.
struct Walker : Mover {
  Vec3f stride;  // horizontal
  std::uint32_t strides, strides_taken;
  Vec3f progress;  // how much of those strides it has achieved
  bool hindered;   // `progress` is less than their sum
  bool on_face;    // its last floor probe met the inside of a walkable face

  // Of the current stride.
  Vec3d start;
  Floor start_floor;
  Vec3f start_progress;
  float lift;  // cm gained by stepping up
  Vec3f wall;  // the normal of the last thing that turned it aside, or zero
};

// A horizontal motion, tilted to follow the plane with this normal.
inline Vec3f along_ramp(const Mover& mover, const Vec3f& motion, const Vec3f& normal) {
  const Vec3f whole = tilted(motion, normal);
  return mover.profile().def.keep_horizontal_speed ? whole : cap(whole, length(motion));
}

// Goes on from the hit of sweeping `wanted` along the floor: up ramps, over steps and along walls.
Task<> move_along_ground(Walker& walker, Vec3f wanted, Contact hit);

}  // namespace throng::engine
