// A seed in which characters press on each other all the time.
#pragma once

#include "tests/soak/umpire.h"

namespace throng::soak {

void run_crowd_episode(Dice& dice, Worlds& worlds, Sitting& sitting);

}  // namespace throng::soak
