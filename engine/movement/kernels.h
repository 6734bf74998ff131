// The stages of a tick that need no collision, as each backend provides them. Each works on a whole block.
#pragma once

#include "engine/movement/own_moves.h"
#include "simd/backend.h"

namespace throng::engine {

// What lasts for one tick of one block.
struct alignas(64) TickState {
  Column<float> time_left;  // s, after the current slice; a mode change hands its unused time back
  Column<float> slice;      // s; 0 for a character that has finished its tick
  Column<float> analog;     // the input's strength, up to 1
  Column3<float> velocity_before;

  Column<const VolumeQuad*> volume;  // null outside every volume
  Column<float> immersion;           // of a swimmer

  Column<float> grip;     // the friction of a walker's ground, and otherwise 1
  bool has_grip = false;  // or it is 1 for everyone
};

// The walkers of a block whose slice is one stride, which a free region may be able to answer for.
struct alignas(64) Strides {
  Column3<float> delta;

  RowSet unfinished;  // everyone who has still to move in this slice
  RowSet clear;       // the stride misses the fixed level and ends in its free region
  RowSet unsurveyed;  // a new free region might show that
  RowSet by_walls;    // its free region has a wall
};

struct MotionKernels {
  // Turns input into acceleration, and starts or holds jumps.
  void (*begin_tick)(Block& block, TickState& tick, float seconds);

  // Cuts the next slice from the time left and updates velocities over it. False if everyone has finished.
  bool (*begin_slice)(Block& block, TickState& tick, std::uint32_t slices_done);

  // `driven_speed` is a column of what root motion may add, or null. `top_speed` gets the most (cm/s) that
  // each can reach.
  void (*bound_travel)(const Block& block, const TickState& tick, const float* driven_speed, float seconds,
                       Reach& reach, float* top_speed);
  void (*clip_strides)(Block& block, const TickState& tick, OwnMoves& moves);

  // `clipped` is null if nobody has constraints.
  void (*plan_strides)(const Block& block, const TickState& tick, const ClippedStrides* clipped,
                       Strides& strides);
  // Finishes the slice of each clear walker whose floor needs no closer look.
  void (*take_clear_strides)(Block& block, const OwnMoves& moves, Strides& strides);

  void (*turn)(Block& block, float seconds);
};

}  // namespace throng::engine

namespace throng {
const engine::MotionKernels& motion_kernels(simd::Backend backend);
}
