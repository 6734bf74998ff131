#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

Shape read_heightfield(const JsonNode& entry);

Shape shape_of(Heightfield field);

}  // namespace throng::tools
