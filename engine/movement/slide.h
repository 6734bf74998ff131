// Collide-and-slide in three dimensions, with no floor to follow.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

struct SlideRules {
  bool slides = true;     // or stops at its first hit
  bool may_rise = true;   // a surface may turn the motion upward
  bool steps_up = false;  // over a low wall, measured from its feet
  bool reports = false;   // impacts
};

struct Slid {
  Vec3f progress;  // leaves out stepping up, and being pushed out of the level
  Contact first;   // its `t` is a share of the whole motion, and its `point` is relative to where that began
  Vec3f wall;      // the normal of the last thing that turned it aside, or zero
};

Task<Slid> slide(const Mover& mover, Vec3f motion, SlideRules rules);

}  // namespace throng::engine
