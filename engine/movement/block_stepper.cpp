#include "engine/movement/block_stepper.h"

#include "engine/movement/placement.h"

namespace throng::engine {

BlockStepper::BlockStepper(collision::Sweeper sweeper, simd::Backend backend)
    : probes_(std::move(sweeper)), kernels_(&motion_kernels(backend)) {}

void BlockStepper::step(Block& block, float seconds) {
  place_unsettled(block);
  kernels_->begin_tick(block, tick_, seconds);
  for (std::uint32_t slices = 0; kernels_->begin_slice(block, tick_, slices); ++slices)
    move_for_a_slice(block);
  kernels_->end_tick(block, seconds);
}

void BlockStepper::preview_arrivals(std::span<const Seat> seats) {
  for (std::size_t i = 0; i < seats.size(); ++i) movers_[i] = Mover(seats[i], probes_);
  preview_placement(probes_, {movers_, seats.size()});
}

void BlockStepper::place_unsettled(Block& block) {
  std::size_t count = 0;
  for (std::size_t lane = 0; lane < block.count; ++lane) {
    const Placement placement = block.placement[lane];
    if (placement == Placement::kArrived || placement == Placement::kDisturbed)
      movers_[count++] = Mover({&block, lane}, probes_);
  }
  place(probes_, {movers_, count});
}

void BlockStepper::move_for_a_slice(Block& block) {
  std::size_t walking = 0;
  std::size_t falling = 0;
  for (std::size_t lane = 0; lane < block.count; ++lane) {
    if (tick_.slice[lane] == 0) continue;
    const Mover mover({&block, lane}, probes_);
    if (mover.mode() == Mode::kFalling) {
      begin_fall(fallers_[falling++], mover, tick_);
    } else if (begin_walk(walkers_[walking], mover, tick_.slice[lane])) {
      ++walking;
    }
  }
  walk(probes_, {walkers_, walking}, tick_);
  fall(probes_, {fallers_, falling}, tick_);
}

}  // namespace throng::engine
