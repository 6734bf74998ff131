// Finding places for crowds to start.
#pragma once

#include "tools/simulation/ground.h"
#include "tools/simulation/taken_space.h"

namespace throng::tools {

class Spawner {
 public:
  Spawner(World& world, const LiveLevel& level, const Scenario& scenario)
      : world_(world), level_(level), scenario_(scenario) {}

  // The group's own places if it has any. Otherwise they are spread over the walkable ground in its spawn
  // box, clear of the level and, if they collide, of everyone placed so far. A party stands together.
  std::vector<Vec3d> place(const Group& group);

  // Where the members of a source may enter.
  [[nodiscard]] std::vector<Vec3d> entrances(const Group& source) const;

 private:
  [[nodiscard]] std::vector<Vec3d> pick(const Group& group, std::size_t least, std::size_t most,
                                        TakenSpace& taken) const;

  World& world_;
  const LiveLevel& level_;
  const Scenario& scenario_;
  std::optional<TakenSpace> taken_;  // from the first pick
};

}  // namespace throng::tools
