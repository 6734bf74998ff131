// From a walkable area to a floor and walls, whatever file it came from.
#pragma once

#include "tools/import/imported_mesh.h"
#include "tools/import/plan_geometry.h"
#include "tools/import/plan_walls.h"

namespace throng::tools {

// The union of the polygons, as stairs leave it.
Figure floor_of(const Geos& geos, std::vector<Figure> polygons, const PlanChanges& changes);

// Along each line, and each edge of a polygon.
std::vector<Wall> walls_along(const Geos& geos, const Figure& figure, double height);

// The floor is at 0. `centimetres` are those in a unit of the plan.
ImportedMesh mesh_of_plan(const Geos& geos, const Figure& floor, std::vector<Wall> walls,
                          const PlanChanges& changes, double centimetres);

}  // namespace throng::tools
