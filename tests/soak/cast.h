// The characters of one seed, and what the host remembers of them.
#pragma once

#include <optional>

#include "tests/soak/worlds.h"

namespace throng::soak {

struct Actor {
  std::uint32_t generation = 0;
  Vec3d input{};  // given in every tick
  bool is_settled = false;
  // Two places where it walked, half a radius or more apart: the latest, and the one before.
  std::optional<Vec3d> footprint{}, way_back{};
  std::optional<Vec3d> on_mesh{};  // where it last ended a step in nav walking
  int prints_on_foot = 0;          // footprints left since it was last off the ground
};

struct Cast {
  // Profile n is definitions[n - 1]. Each even one is the unhindered form of the one before.
  std::vector<throng_profile_def> definitions;
  std::vector<throng_character> characters;
  std::vector<Actor> actors;  // by the handle's index

  [[nodiscard]] const throng_profile_def& profile_of(const Sighting& seen) const {
    return definitions[seen.profile - 1];
  }

  // Takes in whoever has come or gone.
  void call_roll(Worlds& worlds) {
    characters = worlds.everyone();
    for (const throng_character character : characters) {
      if (character.index >= actors.size()) actors.resize(character.index + 1);
      if (actors[character.index].generation != character.generation)
        actors[character.index] = {.generation = character.generation};
    }
  }
};

}  // namespace throng::soak
