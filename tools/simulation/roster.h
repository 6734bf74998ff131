// Who is in a run now, in order of id. Ids are never used again.
#pragma once

#include <optional>
#include <throng/throng.hpp>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

// By id, so of all who ever entered. Those that nothing will ask for again may be forgotten.
struct SpawnPlaces {
  std::vector<Vec3d> known;
  std::size_t forgotten = 0;  // they come first

  [[nodiscard]] std::size_t size() const { return forgotten + known.size(); }
};

class Roster {
 public:
  void enter(throng_character character, const Vec3d& spawn_place);
  // It is still listed until drop_leavers(). One that a host put in the world by itself is passed over.
  void leave(throng_character character);
  void drop_leavers();

  // None for one that a host put in the world by itself.
  std::optional<std::uint32_t> id_of(throng_character character);
  // Of those with ids from `first`, below `first + count`.
  [[nodiscard]] World::Characters members(std::size_t first, std::size_t count) const;

  std::vector<throng_character> characters;
  std::vector<std::uint32_t> ids;
  SpawnPlaces spawn_places;

 private:
  void name(throng_character character, std::uint32_t id);

  std::vector<std::uint32_t> id_by_index_;  // empty until an id is asked for
  std::vector<std::uint32_t> leavers_;
};

}  // namespace throng::tools
