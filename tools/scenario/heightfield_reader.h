#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

Shape read_heightfield(const JsonNode& entry);

}  // namespace throng::tools
