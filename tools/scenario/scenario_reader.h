#pragma once

#include <filesystem>

#include "tools/scenario/scenario.h"

namespace throng::tools {

class JsonNode;

Scenario read_scenario(const std::filesystem::path& file);
Scenario read_scenario(const JsonNode& root);

// A crowd that wanders a level for ten seconds. Whoever falls off it starts again.
Scenario wandering_crowd(Body level, std::size_t count);

}  // namespace throng::tools
