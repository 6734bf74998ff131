// The animation layers' arithmetic, as each backend provides it. Each leaves alone the characters without its
// layer.
#pragma once

#include "engine/movement/kernels.h"

namespace throng::engine {

// What one tick tells foot IK.
struct alignas(64) FootInputs {
  // Where a character began its own move, and the normal of the floor there.
  Column3<double> start;
  Column3<float> floor_before;

  // Set by plan_traces.
  Column<float> traces;
  Column3<float> facing;
  struct Trace {
    Column<float> x, y;     // from the character's axis; set by plan_traces
    Column<float> height;   // of the ground over the stance's feet
    Column3<float> normal;  // up or down; zero for a miss
  } feet[2];
};

struct AnimationKernels {
  // Sprinting gives way to running where it is not allowed.
  void (*choose_gaits)(Block& block);

  // The raw land prediction has been set.
  void (*update_locomotion)(Block& block, float seconds);

  void (*note_start)(const Block& block, FootInputs& inputs);
  // With `uses_regions`, it answers the traces of those in bare free regions. Returns the others who trace.
  RowSet (*plan_traces)(Block& block, FootInputs& inputs, float seconds, bool uses_regions);
  void (*ease_feet)(Block& block, const FootInputs& inputs, float seconds);

  void (*solve_legs)(const throng_leg* legs, std::size_t count, const Vec3f& up, throng_leg_pose* poses);
};

}  // namespace throng::engine

namespace throng {
const engine::AnimationKernels& animation_kernels(simd::Backend backend);
}
