// What drives one character or crowd: its script, and its wandering.
#pragma once

#include <throng/throng.hpp>

#include "tools/scenario/scenario.h"
#include "tools/simulation/wander.h"

namespace throng::tools {

class Controller {
 public:
  // `group` must outlive this.
  explicit Controller(const Group& group);

  // Gives the commands for the tick that starts at `time`.
  void drive(World& world, World::Characters members, std::uint64_t tick, double time);

 private:
  void hold(const Command& command);

  const Group* group_;
  std::size_t next_command_ = 0;
  std::vector<Setting> held_;
  std::optional<Wander> wander_;
};

}  // namespace throng::tools
