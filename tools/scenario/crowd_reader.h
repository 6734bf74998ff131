// The keys that say how people travel, and how they are measured.
#pragma once

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// `on_arrival`, `speed` and `start_delay`, of a group whose stages have been read.
void read_journey(const JsonNode& entry, Group& group);

PartySize read_party_size(const JsonNode& node);

Measure read_measure(const JsonNode& entry);

// One with a name is also measured, as a line.
void add_gate(const JsonNode& entry, Scenario& scenario);

}  // namespace throng::tools
