// The shortcut for walkers with nothing in their way. It changes no bit of the result.
//
// Each walker keeps the free region that it is in. Inside it a stride needs no query, and on leaving it one
// survey both answers for that stride and finds the next free region.
#pragma once

#include "engine/movement/clear_spaces.h"
#include "engine/movement/mover.h"

namespace throng::engine {

class FreeWalking {
 public:
  FreeWalking(Workspace& workspace, const MotionKernels& kernels, const ClearSpaces& clear_spaces)
      : workspace_(workspace), kernels_(kernels), clear_spaces_(clear_spaces) {}

  // Those that the level's changes since the last step reach into.
  void drop_outdated_regions(Block& block) const;

  // Takes the strides that it can. Returns everyone who has still to move in this slice.
  const RowSet& take_strides(Block& block, const OwnMoves& moves);

 private:
  [[nodiscard]] RowSet those_near_moving_bodies(const Block& block) const;
  void survey(Block& block);

  Workspace& workspace_;
  const MotionKernels& kernels_;
  const ClearSpaces& clear_spaces_;
  Strides strides_{};
};

// After a slice that the rules took. Whoever is against a wall or on an edge would survey in vain.
inline void note_hindrance(const Mover& mover, bool is_hindered) {
  float& half_length = mover.ref()[&Block::free_region].half_length;
  half_length = is_hindered ? collision::FreeRegion::kNotWorthSurveying : max(half_length, 0.0F);
}

}  // namespace throng::engine
