#pragma once

#include "tools/ladder/rungs.h"

namespace throng::bench {

// The scenario's one wandering crowd as DetourCrowd's agents, on the mesh that Throng would bake. They avoid
// and part from each other, but have no capsules.
std::unique_ptr<Crowd> start_detour_crowd(const tools::Scenario& scenario);

}  // namespace throng::bench
