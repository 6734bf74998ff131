// A scenario's level as Recast bakes it for its first profile, with Y up.
#pragma once

#include <DetourNavMesh.h>

#include <memory>

#include "tools/scenario/scenario.h"

namespace throng::bench {

std::shared_ptr<dtNavMesh> bake_with_recast(const tools::Scenario& scenario);

}  // namespace throng::bench
