// One slice of NavWalking, which slides on the navigation mesh and makes no sweeps.
#pragma once

#include "engine/movement/mover.h"
#include "engine/navigation/navigator.h"

namespace throng::engine {

// Moves those of the rows whose stride stays in one polygon, and returns the rest.
RowSet stride_within_polygons(Block& block, const RowSet& rows, const Navigator& navigator,
                              const TickState& tick, const OwnMoves& moves);

// With no mesh under it, it walks as usual from its next step.
void walk_on_mesh(const Mover& mover, const NavMesh& mesh, float seconds);

}  // namespace throng::engine
