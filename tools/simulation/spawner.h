// Finding places for a crowd to start.
#pragma once

#include <throng/throng.hpp>

#include "tools/simulation/live_level.h"

namespace throng::tools {

// Places spread evenly over the walkable ground in the crowd's spawn box, each clear of the level.
std::vector<Vec3d> pick_places(World& world, const LiveLevel& level, const Scenario& scenario,
                               const Group& crowd);

}  // namespace throng::tools
