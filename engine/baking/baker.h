// Baking one tile. The result depends on the arguments alone.
#pragma once

#include "engine/baking/faces.h"

namespace throng::engine {

// `areas` are in order of number.
Tile bake_tile(std::span<const PosedBody> bodies, std::span<const AreaBox> areas, const NavSize& size,
               TileKey key);

}  // namespace throng::engine
