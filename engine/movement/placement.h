// Settling characters that were put somewhere without a sweep, or whose surroundings have changed.
#pragma once

#include <span>

#include "engine/movement/mover.h"

namespace throng::engine {

// Holds the capsule and any floor that it could be standing on.
collision::Box surroundings_box(CharacterRef ref);

// Pushes each out of the level and finds its floor. Returns the rows of those who were in it.
RowSet place(Probes& probes, std::span<Mover> movers);

// Gives each the mode that place() will, but leaves it where it is until its next step.
void preview_placement(Probes& probes, std::span<Mover> movers);

}  // namespace throng::engine
