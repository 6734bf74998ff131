// Whoever is held up aims wide of a corner, each by a track of its own, or a crowd would round it in single
// file.
#pragma once

#include "engine/steering/traveller.h"

namespace throng::engine {

// The point to make for in place of its next corner, which is not its last.
std::optional<Vec3d> swing_wide(const Traveller& traveller, const NavPlace& here, float seconds);

}  // namespace throng::engine
