// Ice and belts. As on a moving body, a walker's velocity is its own: the ground's is added to its strides,
// taken off when it lands and handed back when it leaves.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// Before each velocity update: takes the friction and the belt of the ground that each is on.
void feel_surfaces(Workspace& workspace, Block& block);

// For a character that has just landed: takes up the belt under it. Returns the change of its own velocity.
Vec3f board_belt(const Mover& mover);

// The walkers whose ground goes on moving under them during their own move.
class Carried {
 public:
  // Whether there may be any in the block.
  static bool are_in(const Block& block);
  [[nodiscard]] static Vec3f drift_of(const Ride& ride, std::size_t row) {
    return flat(ride.belt[row]) + ride.catch_up[row];
  }

  // Around the moves of a slice.
  void add_drift(Block& block, const TickState& tick);
  void remove_drift(Block& block);
  [[nodiscard]] const RowSet& rows() const { return rows_; }

 private:
  RowSet rows_;
  Column3<float> own_{}, drift_{};
};

}  // namespace throng::engine
