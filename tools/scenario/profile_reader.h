#pragma once

#include <throng/throng.h>

#include "tools/scenario/json_node.h"

namespace throng::tools {

// One entry of a scenario's `profiles`: parameters over an optional preset.
throng_profile_def read_profile(const JsonNode& entry);

}  // namespace throng::tools
