// The calls that go with a saved move.
#pragma once

#include <vector>

#include "engine/api/boundary.h"

namespace throng::engine {

// The host's, whose version may have a shorter struct.
std::vector<throng_action> take_actions(const throng_action* actions, std::size_t count);

// `index` is its place among the host's.
void apply_action(throng_world& world, throng_character character, const throng_action& action,
                  std::size_t index);

// If `change` fails, the character is left as it was.
template <class Change>
void all_or_nothing(World& world, CharacterRef ref, const Change& change) {
  world.uncorrected().start_afresh(world.characters(), 1, ref[&Block::profile]);
  const CharacterRef kept = world.uncorrected().ref_at(0);
  clear_character(kept);
  copy_character(kept, ref);
  try {
    change();
  } catch (...) {
    clear_character(ref);
    world.replace(ref, kept);
    throw;
  }
}

}  // namespace throng::engine
