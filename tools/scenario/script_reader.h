#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// The `script` of a character or a crowd, in order of time.
std::vector<Command> read_script(const JsonNode& owner, double tick_rate);

}  // namespace throng::tools
