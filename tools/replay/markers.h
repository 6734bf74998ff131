// What a scenario lays over its level: water, measuring lines, gates, areas and links.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/scenario/scenario.h"

namespace throng::tools {

// Their entries in the manifest. Places are relative to `origin`.
nlohmann::json describe_markers(const Scenario& scenario, const Vec3d& origin);

}  // namespace throng::tools
