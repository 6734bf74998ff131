// A scenario's level as the replay draws it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/scenario/scenario.h"

namespace throng::tools {

// Appends the meshes to `data`, and gives their entries in the manifest. Places are relative to `origin`. A
// level of very many triangles is simplified, so the meshes never take much over 12 MB.
nlohmann::json pack_scenery(const Scenario& scenario, const Vec3d& origin, std::string& data);

}  // namespace throng::tools
