// One character in a snapshot. The lists here, and the members() that they reach, are the format: what a
// release has written must stay readable, so change them only under a new version.
#pragma once

#include "engine/snapshot/archive.h"
#include "engine/world/world.h"

namespace throng::engine {

std::size_t record_size(CharacterRef ref);
void write_record(Writer& writer, CharacterRef ref);

// All but its handle. Its block must have the world's tables, and one for steering if the record has
// any.
void read_record(Reader& reader, const World& world, CharacterRef ref);

}  // namespace throng::engine
