// Saving and loading the tiles of a level's navigation meshes.
//
// After 8 bytes of magic come a u32 version, and the u64 size and checksum of the rest. That is a hash of the
// fixed bodies, a u64 count, and each tile with its size of character, its place and the hash of its own
// bodies. A change to what the baker makes needs a new version, since loaded tiles must equal baked ones.
#pragma once

#include <span>

#include "engine/world/world.h"

namespace throng::engine {

// The bytes are the world's.
std::span<const std::byte> save_bake(World& world);
void load_bake(World& world, std::span<const std::byte> bytes);

}  // namespace throng::engine
