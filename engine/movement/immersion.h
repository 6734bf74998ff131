// Which volume a character is in, and what water does to its mode.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

bool is_in_water(const Mover& mover);

// If its velocity would take it right through a volume in `seconds`, the time (s) to the middle of the first.
// Otherwise 0.
float time_into_thin_volume(const Mover& mover, float seconds);

// Enters and leaves those that it has gone right through, on a straight way. update_volume must follow.
void pass_volumes(const Mover& mover, const Vec3d& start_feet, bool met_bank);

// Reports any change of volume, starts or stops swimming, and tells the kernels. `met_bank` says that a wall
// has just stopped it.
void update_volume(const Mover& mover, bool met_bank);

// Along Z (cm/s^2), in the volume that was last found.
float gravity_on(const Mover& mover);

}  // namespace throng::engine
