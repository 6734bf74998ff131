// What drives one character or crowd: its script, and its wandering.
#pragma once

#include <throng/throng.hpp>

#include "tools/scenario/scenario.h"
#include "tools/simulation/wander.h"

namespace throng::tools {

class Controller {
 public:
  // `group` is one of the scenario's, and must outlive this.
  Controller(const Scenario& scenario, const Group& group);

  // Gives the commands for the tick that starts at `time`. `ids` are needed if some of the group are not
  // here.
  void drive(World& world, World::Characters members, std::uint64_t tick, double time,
             std::span<const std::uint32_t> ids = {}, std::size_t first_id = 0);
  // Some members have gone to another process, or come from one.
  void note_other_members() {
    if (wander_) wander_->forget();
  }
  // For a tick whose commands a snapshot has already had.
  void pass_over(double time);

 private:
  // Takes the next command, and keeps what it holds. Null if none is due.
  const Command* take_due(double time);

  const Group* group_;
  std::size_t next_command_ = 0;
  std::vector<Setting> held_;
  std::optional<Wander> wander_;
};

}  // namespace throng::tools
