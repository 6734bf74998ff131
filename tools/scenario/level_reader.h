#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// One entry of a scenario's `level`.
Body read_body(const JsonNode& entry);

Mesh read_mesh_file(const std::filesystem::path& path, const Axes& axes);

}  // namespace throng::tools
