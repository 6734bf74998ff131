// Random profiles.
#pragma once

#include "tests/soak/pieces.h"

namespace throng::soak {

// A plain one is near the defaults, and so spends most of its time in the engine's shortcuts.
throng_profile_def random_profile(Dice& dice, bool is_plain);

// The same capsule, held back by nothing but the level.
throng_profile_def unhindered(throng_profile_def def);

}  // namespace throng::soak
