// The solid shapes of a scenario's level.
#pragma once

#include <optional>

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// Nothing if the entry is of another kind. A round shape gets facets that suit its size at `scale`.
std::optional<Shape> read_solid(const JsonNode& entry, const Vec3d& scale);

}  // namespace throng::tools
