// A navigation mesh as a Wavefront OBJ file.
#pragma once

#include "tools/import/axes.h"
#include "tools/navigation/island_mesh.h"
#include "tools/output/output_file.h"

namespace throng::tools {

// Each island is a group, and its rim polygons are another.
void write_island_obj(const IslandMesh& mesh, const Axes& axes, OutputFile& file);

}  // namespace throng::tools
