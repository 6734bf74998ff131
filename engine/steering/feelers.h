// An avoider feels for walls a few times a second, and remembers the last.
#pragma once

#include "collision/sweeper.h"
#include "engine/steering/intent.h"

namespace throng::engine {

// The askers keep only hints.
void feel_for_walls(const Block& block, const RowSet& due, collision::Sweeper& sweeper,
                    Column<collision::Asker>& askers, Steering& steering);

}  // namespace throng::engine
