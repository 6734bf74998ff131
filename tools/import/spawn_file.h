#pragma once

#include <filesystem>
#include <vector>

#include "tools/import/axes.h"

namespace throng::tools {

// One "x y z" a line, or a spreadsheet's rows under a header that names those three.
std::vector<Vec3d> read_spawn_file(const std::filesystem::path& path, const Axes& axes);

}  // namespace throng::tools
