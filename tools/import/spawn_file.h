#pragma once

#include <filesystem>
#include <vector>

#include "tools/import/axes.h"

namespace throng::tools {

// One "x y z" a line, or a spreadsheet's three columns with or without that header.
std::vector<Vec3d> read_spawn_file(const std::filesystem::path& path, const Axes& axes);

}  // namespace throng::tools
