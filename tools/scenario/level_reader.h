#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// Entries that name the same file share its shape. A plan gives a body for each elevation.
std::vector<Body> read_level(const JsonNode& list);

// The `box`, `position` and `yaw` of a volume or an area.
template <class Def>
void read_upright_box(const JsonNode& entry, Def& def) {
  const Bounds box = entry.require("box").box();
  assign(def.corner, box.low);
  assign(def.opposite, box.high);
  if (const auto position = entry.find("position"))
    assign(def.position, position->vector(THRONG_MAX_COORDINATE));
  if (const auto yaw = entry.find("yaw")) def.yaw = static_cast<float>(yaw->degrees());
}

Volume read_volume(const JsonNode& entry);

}  // namespace throng::tools
