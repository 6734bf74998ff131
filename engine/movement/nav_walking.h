// One slice of NavWalking, which slides on the navigation mesh and makes no sweeps.
#pragma once

#include "engine/movement/mover.h"
#include "engine/navigation/nav_mesh.h"

namespace throng::engine {

//  With no mesh under it, it walks as usual from its next step.
void walk_on_mesh(const Mover& mover, const NavMesh& mesh, float seconds);

}  // namespace throng::engine
