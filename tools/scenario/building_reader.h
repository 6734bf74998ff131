// The level entries of a building: `plan`, `stairs` and `stairwell`.
#pragma once

#include "tools/scenario/building.h"
#include "tools/scenario/json_node.h"

namespace throng::tools {

// A .wkt or .dxf file, or WKT itself as one text or a list of them.
Plan read_plan(const JsonNode& node, const ImportOptions& options);

// A number, or a rising list of them.
std::vector<double> read_elevations(const JsonNode& node);

Flight read_flight(const JsonNode& node);
// By default it serves each storey of `building` that its door opens onto. `body` is its own.
Stairwell read_stairwell(const JsonNode& node, const Body& body, const Building& building);

}  // namespace throng::tools
