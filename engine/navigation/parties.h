// What the members of each party know of each other: least and greatest values from before the tick, which no
// order of counting changes.
#pragma once

#include "engine/state/population.h"

namespace throng::engine {

class Parties {
 public:
  // Of those who are on their way. As made, it has nobody.
  struct Party {
    std::uint32_t number = 0;
    float least_speed = HUGE_VALF;  // cm/s
    struct Member {
      CharacterId id = UINT64_MAX;
      float way = -HUGE_VALF;  // cm left
      std::uint32_t route = 0;
      Vec3d feet{};
      Vec3f leg{};
    } leader{}, last{};  // the first to have been added, and the one with the most way left

    // Takes in other members of the same party.
    void join(const Party& more);
  };

  void count(const Characters& characters);
  // Adds the members that the peers have counted, of the parties that are here.
  void pool(jobs::Peers& peers);
  [[nodiscard]] bool empty() const { return slots_.empty(); }
  void clear() { slots_.clear(); }
  // Null if none of it is on its way.
  [[nodiscard]] const Party* find(std::uint32_t number) const;

 private:
  [[nodiscard]] std::size_t slot_of(std::uint32_t number) const;
  void add(const Party& members);
  void add(const Block& block, std::size_t row);

  jobs::List<Party> slots_;  // a hash table
  std::size_t used_ = 0, room_ = 16;
};

// cm/s
inline float free_speed_of(const Block& block, std::size_t row) {
  return block.walk_speed[row] > 0 ? block.walk_speed[row] : block.profile[row]->def.walk_speed;
}

}  // namespace throng::engine
