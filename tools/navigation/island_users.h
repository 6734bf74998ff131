// On which islands a scenario's groups start, and on which their goals lie.
#pragma once

#include "tools/navigation/island_mesh.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// Groups, by names such as "crowds[2]".
struct IslandUsers {
  std::vector<std::string> spawns, goals;
};

// Of the groups that have one of the scenario's profiles, whose mesh this is. There is an entry for each
// island, and a last one for places that lie on none. Waypoints count as goals.
std::vector<IslandUsers> find_island_users(World& world, throng_profile handle, const IslandMesh& mesh,
                                           const Scenario& scenario, std::size_t profile);

}  // namespace throng::tools
