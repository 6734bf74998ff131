// Saving and restoring. A snapshot is a header, a table of contents, and runs of character records.
#pragma once

#include <functional>
#include <span>

#include "engine/world/world.h"

namespace throng::engine {

// The bytes are the world's, until it next saves. Of a shared world they are one piece, and the pieces in
// order of rank are the snapshot. In that, a handle's index counts through the places of all the ranks.
std::span<const std::byte> save_world(World& world);
// Of this rank's first place.
std::uint32_t first_saved_index(const World& world);
std::span<const std::byte> save_character(World& world, CharacterRef ref);

void restore_world(World& world, std::span<const std::byte> bytes);
// Fills `bytes` from an offset into a snapshot, which they do not go beyond.
using ReadSnapshot = std::function<void(std::uint64_t offset, std::span<std::byte> bytes)>;
// Each peer of a shared world takes as many runs of records. Returns the handles that its characters had, by
// place.
std::vector<throng_character> restore_share(World& world, std::uint64_t size, const ReadSnapshot& read);

// Into the world's spare characters, for the caller to move into place.
CharacterRef read_character(World& world, std::span<const std::byte> bytes);

}  // namespace throng::engine
