// A scenario's links, gates and areas in a world. Areas open, close and change their cost as the scenario
// says.
#pragma once

#include <throng/throng.hpp>

#include "tools/scenario/scenario.h"

namespace throng::tools {

class LiveNavigation {
 public:
  // `world` must outlive this.
  LiveNavigation(World& world, const Scenario& scenario);

  // Makes the changes that are due in the tick that starts at `time`.
  void advance(double time);
  // For a tick whose changes a snapshot has already had.
  void pass_over(double time);

 private:
  struct Change : AreaChange {
    throng_area area;
  };

  // Null if none is due.
  const Change* take_due(double time);

  World& world_;
  std::vector<Change> changes_;  // in order of time
  std::size_t next_change_ = 0;
};

// The world must hold the level as it is at the start. Refuses a file that is damaged, or of another level.
void load_bake(World& world, const SavedBake& bake);

}  // namespace throng::tools
