// The keys that change which ways there are: links and areas.
#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

Link read_link(const JsonNode& entry);

Area read_area(const JsonNode& entry);

// A closed area along a gate's line.
Area area_closed_by(const Gate& gate);

}  // namespace throng::tools
