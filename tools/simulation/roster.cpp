#include "tools/simulation/roster.h"

#include <algorithm>

namespace throng::tools {

void Roster::name(throng_character character, std::uint32_t id) {
  if (character.index >= id_by_index_.size()) id_by_index_.resize(character.index + 1);
  id_by_index_[character.index] = id;
}

void Roster::enter(throng_character character, const Vec3d& spawn_place) {
  ids.push_back(static_cast<std::uint32_t>(spawn_places.size()));
  if (!id_by_index_.empty()) name(character, ids.back());
  characters.push_back(character);
  spawn_places.known.push_back(spawn_place);
}

std::optional<std::uint32_t> Roster::id_of(throng_character character) {
  if (id_by_index_.empty()) {
    for (std::size_t i = 0; i < characters.size(); ++i) name(characters[i], ids[i]);
  }
  if (character.index >= id_by_index_.size()) return std::nullopt;
  const std::uint32_t id = id_by_index_[character.index];
  const World::Characters listed = members(id, 1);
  if (!listed.empty() && listed[0].index == character.index && listed[0].generation == character.generation)
    return id;
  return std::nullopt;
}

void Roster::leave(throng_character character) {
  if (const auto id = id_of(character)) leavers_.push_back(*id);
}

void Roster::drop_leavers() {
  if (leavers_.empty()) return;
  std::ranges::sort(leavers_);
  std::size_t kept = 0;
  for (std::size_t i = 0, leaver = 0; i < ids.size(); ++i) {
    if (leaver < leavers_.size() && leavers_[leaver] == ids[i]) {
      ++leaver;
      continue;
    }
    ids[kept] = ids[i];
    characters[kept++] = characters[i];
  }
  ids.resize(kept);
  characters.resize(kept);
  leavers_.clear();
}

World::Characters Roster::members(std::size_t first, std::size_t count) const {
  const auto place_of = [&](std::size_t id) {
    return characters.begin() + (std::lower_bound(ids.begin(), ids.end(), id) - ids.begin());
  };
  return {place_of(first), place_of(first + count)};
}

}  // namespace throng::tools
