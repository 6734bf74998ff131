#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// Entries that name the same file share its shape.
std::vector<Body> read_level(const JsonNode& list);

Volume read_volume(const JsonNode& entry);

}  // namespace throng::tools
