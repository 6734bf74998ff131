// Runs one tick on one block at a time. Each thread has its own, which holds all the scratch memory of a
// step.
#pragma once

#include <span>

#include "engine/animation/animator.h"
#include "engine/crowd/crowd_stage.h"
#include "engine/movement/driving.h"
#include "engine/movement/falling.h"
#include "engine/movement/free_walking.h"
#include "engine/movement/gliding.h"
#include "engine/movement/walking.h"
#include "engine/steering/wayfinder.h"

namespace throng::engine {

class BlockStepper {
 public:
  BlockStepper(const Surroundings& surroundings, const CrowdGrid& grid, const Navigator& navigator,
               simd::Backend backend);

  // A tick has two halves, which a step of some characters takes apart.
  enum Halves { kFollowLevel = 1, kMove = 2, kWholeTick = 3 };
  void step(Block& block, float seconds, jobs::List<throng_event>& events, Halves halves);

  // Sets the modes of at most kBlockRows different characters that have just arrived.
  void preview_arrivals(std::span<const CharacterRef> refs);

  Wayfinder& wayfinder() { return wayfinder_; }

  // For work outside a step, which reports no events.
  Workspace& quiet_workspace() {
    workspace_.events = nullptr;
    workspace_.fences = nullptr;
    return workspace_;
  }

 private:
  Mover mover_at(Block& block, std::size_t row) { return {{&block, row}, workspace_}; }

  void follow_level(Block& block);
  void settle(Block& block);
  void settle_after_mesh(Block& block, const RowSet& on_mesh);
  void find_volumes(Block& block);
  void gather_driven(Block& block);
  void change_stances(Block& block);
  bool run_slice(Block& block, std::uint32_t slices_done);
  void move_for_a_slice(Block& block);
  void report_modes(Block& block);
  void finish_tick(Block& block);

  Workspace workspace_;
  const MotionKernels* kernels_;
  Animator animator_;
  CrowdStage crowd_;
  Wayfinder wayfinder_;
  MoverList movers_{workspace_};
  FreeWalking free_walking_{workspace_, *kernels_};
  Column<Walker> walkers_{};
  Column<Faller> fallers_{};
  Column<Glider> gliders_{};
  Column<collision::Box> clear_spaces_{};
  jobs::List<Driven> driven_;
};

}  // namespace throng::engine
