// The `throng bake` command.
#pragma once

#include "tools/scenario/level_file.h"

namespace throng::tools {

struct BakeOptions {
  std::string file, out;
  ImportOptions import;
  std::uint32_t threads = 0;
};

// Writes the navigation meshes of a scenario or a level file, and says what it wrote. If it fails or is
// interrupted, an earlier file stays as it was.
std::string bake(const BakeOptions& options);

}  // namespace throng::tools
