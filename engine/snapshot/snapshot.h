// Saving and restoring. A snapshot is a header, a table of contents, and runs of character records.
#pragma once

#include <span>

#include "engine/world.h"

namespace throng::engine {

// The bytes are the world's, until it next saves.
std::span<const std::byte> save_world(World& world);
std::span<const std::byte> save_character(World& world, Seat seat);

// These read into the world's spare characters, so that a refusal changes nothing.
void restore_world(World& world, std::span<const std::byte> bytes);
void restore_character(World& world, Seat seat, std::span<const std::byte> bytes);

}  // namespace throng::engine
