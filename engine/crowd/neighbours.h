// What one character makes of those around it.
#pragma once

#include "engine/crowd/grid.h"
#include "engine/movement/mover.h"

namespace throng::engine {

class Neighbours {
 public:
  // Someone on the same storey, seen from where the character began the tick.
  struct Other {
    const Neighbour* who;
    Vec3f offset;  // horizontal
    float distance;
    float clearance;  // the distance at which the two capsules touch
  };

  // `rise` is how far (cm) anyone's height may change meanwhile.
  void find(const CrowdGrid& grid, const Mover& mover, float radius, float rise);

  [[nodiscard]] std::span<const Other> all() const { return {others_, count_}; }

  // Fences the character in for a tick in which it goes at most `travel` cm, and nudges it out of any
  // overlap.
  void raise_fence(const Mover& mover, float travel, Fence& fence) const;

  // For one who is idle: a velocity that makes way for those held up behind it. They pass the wish
  // on, so a crowd that has arrived shuffles in from the entrance.
  [[nodiscard]] Vec3f room_asked_for() const;

  // Writes the nearest within `sight` to a place among the avoiders. Returns the sight that would do next
  // time.
  float brief(const Mover& mover, const Vec3f& wish, float sight, Avoiders& avoiders, std::size_t slot) const;

 private:
  Other others_[GridSearch::kMostFound];
  std::size_t count_ = 0;
};

}  // namespace throng::engine
