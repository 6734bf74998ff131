// All that one seed does.
#pragma once

#include "tests/soak/verdict.h"

namespace throng::soak {

inline constexpr std::uint64_t kCrowdEvery = 4;

struct EpisodeOptions {
  bool has_twin = false;
  std::vector<std::uint32_t> traced{};  // the indices of characters to print in every tick
};

// Multiples of kCrowdEvery are dense crowds, other even seeds are plain walkers, and odd seeds use
// everything. It stops at its first fault.
Tally run_episode(std::uint64_t seed, const EpisodeOptions& options);

}  // namespace throng::soak
