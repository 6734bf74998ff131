// What speeds, delays and waits are drawn from.
#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// Its values lie from `least` to `most`. The engine draws with no shift, so only what the command draws
// itself may have one.
enum class Shift : std::uint8_t { kRefused, kAllowed };
Distribution read_distribution(const JsonNode& node, double least, double most,
                               Shift shift = Shift::kRefused);

}  // namespace throng::tools
