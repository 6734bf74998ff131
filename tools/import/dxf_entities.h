// The geometry of one DXF entity, through dxflib.
#pragma once

#include "tools/import/dxf_drawing.h"
#include "tools/import/dxf_records.h"

namespace throng::tools {

// Of the current record, all but its layer. A POLYLINE has no corners yet, and a VERTEX is a line of one.
DxfEntity read_dxf_entity(const DxfRecords& records);

}  // namespace throng::tools
