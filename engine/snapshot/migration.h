// Handing a character from one process of a shared world to another, between steps.
#pragma once

#include "engine/world/world.h"

namespace throng::engine {

// Appends its id and its state. The caller removes it.
void pack_migrant(CharacterRef ref, jobs::Bytes& parcel);

// Adds the character at the front of `parcel`, and drops its bytes. The world has the sender's tables.
throng_character admit_migrant(World& world, std::span<const std::byte>& parcel);

}  // namespace throng::engine
