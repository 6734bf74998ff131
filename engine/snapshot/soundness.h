// A checksum says nothing of bytes that were made to pass it. Each field of a character is held to its range
// as it is read; this checks the rest of what the engine's own states keep to.
#pragma once

#include "engine/world/world.h"

namespace throng::engine {

bool is_sound(const World& world, CharacterRef ref);

}  // namespace throng::engine
