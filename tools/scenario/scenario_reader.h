#pragma once

#include <filesystem>

#include "tools/scenario/scenario.h"

namespace throng::tools {

class JsonNode;

Scenario read_scenario(const std::filesystem::path& file);
Scenario read_scenario(const JsonNode& root);

}  // namespace throng::tools
