// Checking the host's handles.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/api/boundary.h"

namespace throng::engine {

using Handles = std::span<const throng_character>;

[[noreturn]] inline void refuse_stale(const std::string& name) {
  throw Refusal(name + " has been removed, or was never added", THRONG_STALE_HANDLE);
}

// Refuses the whole list if any handle is stale.
inline Handles living(const World& world, const throng_character* characters, std::size_t count) {
  require_array(characters, count, "characters");
  for (std::size_t i = 0; i < count; ++i) {
    if (!world.characters().contains(characters[i])) refuse_stale(element_name("characters", i));
  }
  return {characters, count};
}

inline CharacterRef ref_named(const World& world, throng_character character) {
  if (!world.characters().contains(character)) refuse_stale("character");
  return world.characters().ref_of(character);
}

// Each character once, in no fixed order.
inline std::vector<CharacterRef> distinct_refs(const World& world, Handles handles) {
  std::vector<throng_character> sorted(handles.begin(), handles.end());
  std::ranges::sort(sorted, {}, &throng_character::index);
  std::vector<CharacterRef> refs;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i == 0 || sorted[i].index != sorted[i - 1].index)
      refs.push_back(world.characters().ref_of(sorted[i]));
  }
  return refs;
}

inline const Profile& profile_named(const World& world, throng_profile profile) {
  const Profile* found = world.find_profile(profile.number);
  if (found == nullptr) throw Refusal("profile was never added to this world", THRONG_STALE_HANDLE);
  return *found;
}

inline void require_route(const World& world, throng_route route, const std::string& name) {
  if (world.navigator().living(route.number) == 0)
    throw Refusal(name + " is not a route of this world", THRONG_STALE_HANDLE);
}

// throng_write, for a number that may be no field's.
void write_field(throng_world& world, std::uint32_t number, const throng_character* characters,
                 std::size_t count, const throng_source& values);

// Of the level as it is now.
inline const NavMesh& current_mesh(World* world, throng_profile profile) {
  const Profile& found = profile_named(required(world, "world"), profile);
  world->navigator().catch_up();
  return world->navigator().mesh_for(found);
}

inline const std::shared_ptr<const collision::Shape>& shape_named(const World& world, throng_shape shape) {
  const auto* found = world.surroundings().fixed().shapes.find(shape.index, shape.generation);
  if (found == nullptr) refuse_stale("shape");
  return *found;
}

}  // namespace throng::engine
