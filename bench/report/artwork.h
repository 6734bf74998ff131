// Levels such as artists and scanners make, whose triangles are many and small.
#pragma once

#include "tools/scenario/scenario.h"

namespace throng::bench {

// A square of rooms 7 m across, with doorways, trim, tables and chairs, railings, rubble and spiral stairs.
// The floor is at 0, and nothing is square to the axes.
tools::Body furnished_rooms(int rooms_a_side);

// A walled square of triangles 2 cm across, from the origin. It rolls by 2 cm, and each corner is out by up
// to 3 mm more.
tools::Body scanned_floor(int squares_a_side);

}  // namespace throng::bench
