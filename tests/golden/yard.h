// The level that most scenes share.
#pragma once

#include "tests/golden/rig.h"

namespace throng::golden {

inline constexpr double kYardReach = 1600;  // cm from the origin to each side
inline constexpr double kAboveYard = 160;   // cm; a height that clears the ground

// Rough ground with holes, under stairs, ramps, pillars, a low roof and loose triangles.
void build_yard(Rig& rig);

}  // namespace throng::golden
