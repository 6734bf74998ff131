// A checksum says nothing of bytes that were made to pass it, so a character that has been read is held to
// the ranges that the engine's own states keep to. They leave a margin for rounding.
#pragma once

#include "engine/world/world.h"

namespace throng::engine {

bool is_sound(const World& world, CharacterRef ref);

}  // namespace throng::engine
