// Who is in a run now, in order of id. Ids are never used again.
#pragma once

#include <throng/throng.hpp>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

class Roster {
 public:
  void enter(throng_character character, const Vec3d& spawn_place);
  // It is still listed until drop_leavers(). One that a host put in the world by itself is passed over.
  void leave(throng_character character);
  void drop_leavers();

  // Of those with ids from `first`, below `first + count`.
  [[nodiscard]] World::Characters members(std::size_t first, std::size_t count) const;

  std::vector<throng_character> characters;
  std::vector<std::uint32_t> ids;
  std::vector<Vec3d> spawn_places;  // by id, so of all who ever entered

 private:
  void name(throng_character character, std::uint32_t id);

  std::vector<std::uint32_t> id_by_index_;  // empty until someone leaves
  std::vector<std::uint32_t> leavers_;
};

}  // namespace throng::tools
