// The tick of one block, as a row of stages. Each thread has its own, which holds all the scratch memory of a
// step.
#pragma once

#include "engine/animation/animator.h"
#include "engine/crowd/gatekeeper.h"
#include "engine/crowd/neighbours.h"
#include "engine/movement/movement.h"
#include "engine/steering/wayfinder.h"

namespace throng::engine {

struct Tick {
  // A step of some characters takes these two apart.
  enum Halves { kFollowLevel = 1, kOwnMove = 2, kWhole = 3 };

  float seconds;
  Halves halves;
  Reports* reports = nullptr;  // null if nobody is listening
  // For a block of borrowed characters, where each came from. Otherwise empty.
  std::span<const CharacterRef> homes{};
  const Block* next = nullptr;          // the block that this thread is likely to step next
  std::optional<double> replayed_at{};  // on the gates' clock, if it is a replay
};

class BlockStepper {
 public:
  BlockStepper(const Surroundings& surroundings, const Characters& characters, Crowd& crowd,
               const Gates& gates, const Navigator& navigator, Planner& planner, simd::Backend backend);

  // Takes the memory that the crowd's stages need.
  void prepare();
  void step(Block& block, const Tick& tick);

  // For work outside a step, which reports no events.
  Workspace& quiet_workspace() {
    workspace_.reports = nullptr;
    return workspace_;
  }
  void preview_arrivals(std::span<const CharacterRef> refs) {
    workspace_.reports = nullptr;
    movement_.preview_arrivals(refs);
  }

  // Those who have arrived and are to be removed, since the caller last cleared this.
  jobs::List<throng_character>& leavers() { return leavers_; }
  Gatekeeper& gatekeeper() { return gatekeeper_; }

 private:
  // Large, and mostly never touched.
  struct CrowdScratch {
    explicit CrowdScratch(const Crowd& crowd) : search(crowd) {}

    NeighbourSearch search;
    Reach reach{};
    KeptLists lists{};  // for borrowed characters
    Neighbours neighbours;
    Constraints constraints;
  };

  void run_stages(Block& block, const Tick& tick);
  const Constraints* constrain(Block& block, const Tick& tick, Intent& intent);
  Constraints* meet_others(Block& block, const Tick& tick, Intent& intent);

  Workspace workspace_;
  Crowd& crowd_;
  const Gates& gates_;
  const Navigator& navigator_;
  const Planner& planner_;
  const SteeringKernels& steering_;

  Wayfinder wayfinder_;
  Gatekeeper gatekeeper_{gates_};
  Movement movement_;
  Animator animator_;
  std::unique_ptr<CrowdScratch> scratch_;
  jobs::List<throng_character> leavers_;
};

}  // namespace throng::engine
