// What a command is asked to simulate: a scenario, a crowd on a level file, or the demo.
#pragma once

#include "tools/scenario/level_file.h"

namespace throng::tools {

struct InputOptions {
  std::optional<std::string> file;  // without one, the generated town
  std::optional<std::size_t> count;
  ImportOptions import;
};

struct InputDefaults {
  int town_blocks = 0;                      // along each side
  std::optional<std::size_t> town_count{};  // none gives the demo, unless there is a --count
  std::optional<std::size_t> level_count;   // none makes --count necessary
};

struct Input {
  std::string name;
  Scenario scenario;
  std::vector<std::string> warnings;
};

// Goes by the extension. A pipe has none, and counts as a scenario.
bool is_scenario_file(const std::string& file);

Input load_input(const InputOptions& options, const InputDefaults& defaults);

}  // namespace throng::tools
