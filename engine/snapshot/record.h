// One character in a snapshot. The tables of fields, and the members() that they reach, are the format.
#pragma once

#include "engine/snapshot/archive.h"
#include "engine/world/world.h"

namespace throng::engine {

inline constexpr std::uint32_t kSnapshotVersion = 2;

std::size_t record_size(CharacterRef ref);
void write_record(Writer& writer, CharacterRef ref);

// All but who it is. The block must have the tables that the record uses.
void read_record(Reader& reader, std::uint32_t version, const World& world, CharacterRef ref);

}  // namespace throng::engine
