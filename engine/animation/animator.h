// The animation layers' part in a block's tick. A block whose characters have neither costs a glance.
#pragma once

#include "engine/animation/kernels.h"
#include "engine/movement/mover_list.h"

namespace throng::engine {

class Animator {
 public:
  Animator(Workspace& workspace, simd::Backend backend)
      : workspace_(workspace), kernels_(animation_kernels(backend)), movers_(workspace) {}

  // In the order of a tick.
  void begin_tick(Block& block);
  void before_moving(Block& block);
  void end_tick(Block& block);

 private:
  void predict_landings(Block& block);
  void trace_feet(Block& block, const RowSet& rows);
  void resize_capsules(Block& block);

  Workspace& workspace_;
  const AnimationKernels& kernels_;
  MoverList movers_;
  bool has_foot_ik_ = false, has_locomotion_ = false;

  FootInputs inputs_{};
  Column<Query> traces_;
  Column<collision::Plumbs> plumbs_{};
};

}  // namespace throng::engine
