// Runs one tick on one block at a time. Each thread has its own, which holds all the scratch memory of a
// step.
#pragma once

#include <span>

#include "engine/kernels.h"
#include "engine/movement/falling.h"
#include "engine/movement/walking.h"

namespace throng::engine {

class BlockStepper {
 public:
  BlockStepper(collision::Sweeper sweeper, simd::Backend backend);

  void step(Block& block, float seconds);

  // Sets the modes of at most kBlockLanes different characters that have just arrived.
  void preview_arrivals(std::span<const Seat> seats);

  Probes& probes() { return probes_; }

 private:
  void place_unsettled(Block& block);
  void move_for_a_slice(Block& block);

  TickState tick_{};
  Probes probes_;
  const MotionKernels* kernels_;
  Column<Mover> movers_;
  Column<Walker> walkers_{};
  Column<Faller> fallers_{};
};

}  // namespace throng::engine
