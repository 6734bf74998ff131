// The `throng inspect` command.
#pragma once

#include "tools/scenario/level_file.h"

namespace throng::tools {

struct InspectOptions {
  std::string file;
  ImportOptions import;
  bool as_json = false;
  bool islands = false;
  std::optional<std::string> nav_mesh{};  // an OBJ file to write
  std::optional<std::string> profile{};   // whose mesh
};

// Describes a level file, or a scenario's level as it stands at the start. It bakes only for `islands` or
// `nav_mesh`.
std::string inspect(const InspectOptions& options);

}  // namespace throng::tools
