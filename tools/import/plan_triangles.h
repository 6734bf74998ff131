// The triangles of a flat area.
#pragma once

#include "tools/import/plan_geometry.h"
#include "tools/import/region.h"

namespace throng::tools {

// Of any valid polygons, whose holes may touch. Each runs anticlockwise, and no corner is added.
Triangles triangles_within(const Geos& geos, const GEOSGeometry* area);

}  // namespace throng::tools
