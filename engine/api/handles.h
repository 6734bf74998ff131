// Checking the host's lists of characters.
#pragma once

#include <span>
#include <vector>

#include "engine/api/boundary.h"

namespace throng::engine {

using Handles = std::span<const throng_character>;

// Refuses the whole list if any handle is stale.
inline Handles living(const World& world, const throng_character* characters, std::size_t count) {
  require_array(characters, count, "characters");
  for (std::size_t i = 0; i < count; ++i) {
    if (!world.characters().contains(characters[i])) {
      throw Refusal(element_name("characters", i) + " has been removed, or was never added",
                    THRONG_STALE_HANDLE);
    }
  }
  return {characters, count};
}

}  // namespace throng::engine
