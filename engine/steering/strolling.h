// One of a crowd who stops in a box walks on to a place of its own there, so that they spread over it and
// leave its edge clear. It has a corner meanwhile, but no goal.
#pragma once

#include "engine/steering/traveller.h"

namespace throng::engine {

// It has just arrived, and the traveller still has the route.
void begin_stroll(const Traveller& traveller);

// Each time that it thinks.
void review_stroll(const Traveller& traveller, float seconds);

}  // namespace throng::engine
