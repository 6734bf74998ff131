// The `throng inspect` command.
#pragma once

#include "tools/scenario/level_file.h"

namespace throng::tools {

struct InspectOptions {
  std::string file;
  ImportOptions import;
  bool as_json = false;
};

// Describes a level file, or a scenario's level as it stands at the start.
std::string inspect(const InspectOptions& options);

}  // namespace throng::tools
