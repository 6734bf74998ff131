#pragma once

#include <filesystem>

#include "tools/import/axes.h"
#include "tools/import/imported_mesh.h"
#include "tools/import/plan_walls.h"

namespace throng::tools {

// Takes the polygons as the walkable area, with Z up: a floor at 0, and a wall along every edge of their
// union. `wall_height` is in centimetres, and the mesh in the file's units.
ImportedMesh read_wkt(const std::string& text, const std::string& place, double wall_height, const Axes& axes,
                      const PlanChanges& changes = {});
ImportedMesh read_wkt_file(const std::filesystem::path& path, double wall_height, const Axes& axes);

}  // namespace throng::tools
