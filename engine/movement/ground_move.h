// Collide-and-slide along the ground.
#pragma once

#include "engine/movement/mover.h"
#include "engine/movement/planes.h"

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
  float lift;                             // cm gained by stepping up
  Vec3f wall;                             // the normal of the last thing that turned it aside, or zero
  const collision::Triangle* sheer_wall;  // that thing, if it has met only sheer faces, above its side
};

// A horizontal motion, tilted to follow the plane with this normal.
inline Vec3f along_ramp(const Mover& mover, const Vec3f& motion, const Vec3f& normal) {
  const Vec3f whole = tilted(motion, normal);
  return mover.profile().def.keep_horizontal_speed ? whole : cap(whole, length(motion));
}

// Where a leaning wall crosses a fold in the floor, the foot of the wall has a corner that no sweep hits. A
// walker that slid past it, onto the floor with the `next` normal, would slide back in its next stride, for
// ever.
inline bool would_slide_back(const Vec3f& stride, const Vec3f& progress, const Vec3f& wall,
                             const Vec3f& next) {
  return wall.z != 0 && dot(progress, stride) < length_squared(stride) / 2 &&
         dot(cross(stride, reject(stride, as_wall_on(next, wall))), cross(stride, progress)) < 0;
}

// Goes on from the hit of sweeping `wanted` along the floor: up ramps, over steps and along walls.
Task<> move_along_ground(Walker& walker, Vec3f wanted, Contact hit);

}  // namespace throng::engine
