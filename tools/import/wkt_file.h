#pragma once

#include <filesystem>

#include "tools/import/imported_mesh.h"

namespace throng::tools {

// Takes the polygons as the walkable area, with Z up: a floor at 0, and a wall along every edge of their
// union.
ImportedMesh read_wkt_file(const std::filesystem::path& path, double wall_height);

}  // namespace throng::tools
