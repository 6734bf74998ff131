// The keys that say where people go, and how they are measured.
#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// `goals`, `waypoints`, `on_arrival`, `speed` and `start_delay`.
void read_journey(const JsonNode& entry, Group& group);

// Refuses one that is not there at the start, or that would follow itself.
void check_quarries(const std::vector<Group>& groups);

Measure read_measure(const JsonNode& entry);

}  // namespace throng::tools
