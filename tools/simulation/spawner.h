// Finding places for a crowd to start.
#pragma once

#include <throng/throng.hpp>

#include "tools/scenario/scenario.h"

namespace throng::tools {

// Places spread evenly over the walkable ground in the crowd's spawn box, each clear of the level. `world`
// must hold the scenario's bodies, in order.
std::vector<Vec3d> pick_places(World& world, const Scenario& scenario, const Group& crowd);

}  // namespace throng::tools
