// Saving and restoring. A snapshot is a header, a table of contents, and runs of character records.
#pragma once

#include <span>

#include "engine/world/world.h"

namespace throng::engine {

// The bytes are the world's, until it next saves.
std::span<const std::byte> save_world(World& world);
std::span<const std::byte> save_character(World& world, CharacterRef ref);

void restore_world(World& world, std::span<const std::byte> bytes);
// Into the world's spare characters, for the caller to move into place.
CharacterRef read_character(World& world, std::span<const std::byte> bytes);

}  // namespace throng::engine
