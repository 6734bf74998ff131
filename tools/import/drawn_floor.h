// From a drawing's lines to a floor, walls, exits and starting areas.
#pragma once

#include "tools/import/dxf_file.h"
#include "tools/import/plan_walls.h"

namespace throng::tools {

// All in centimetres, with Z up.
ImportedMesh build_drawn_floor(const DrawnPlan& plan, double wall_height, const PlanChanges& changes);

}  // namespace throng::tools
