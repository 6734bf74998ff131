// All that one seed does.
#pragma once

#include <optional>

#include "tests/soak/verdict.h"

namespace throng::soak {

struct EpisodeOptions {
  bool has_twin = false;
  std::optional<std::uint32_t> traced{};  // the index of a character to print in every tick
};

// Even seeds are plain crowds of walkers, and odd seeds use everything. It stops at its first fault.
Tally run_episode(std::uint64_t seed, const EpisodeOptions& options);

}  // namespace throng::soak
