// Hashes of what the host has set up, by which a snapshot knows a world that it does not fit. They
// are part of the format, so they cover only what the host gave, and nothing that the engine made of it.
// What a later version adds counts only where it is used, so that older snapshots still fit.
#pragma once

#include <cstdint>
#include <span>

#include "engine/world/world.h"

namespace throng::engine {

// Of the first `count`.
std::uint64_t routes_fingerprint(const World& world, std::uint32_t count);

// What version 1 has in place of Surroundings::fingerprint().
std::uint64_t first_level_fingerprint(const Surroundings& surroundings);

// Of the bodies that reach into `box`, and of where they are.
std::uint64_t nearby_fingerprint(const Surroundings& surroundings, const collision::Box& box);

std::uint64_t emitters_fingerprint(std::span<const Emitter> emitters);

}  // namespace throng::engine
