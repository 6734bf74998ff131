// Finding places for crowds to start.
#pragma once

#include "tools/simulation/ground.h"
#include "tools/simulation/pooled_space.h"

namespace throng::tools {

class Spawner {
 public:
  Spawner(World& world, const LiveLevel& level, const Scenario& scenario, jobs::Peers& peers)
      : world_(world), level_(level), scenario_(scenario), peers_(peers) {}

  // The group's own places if it has any. Otherwise they are spread over the walkable ground in its spawn
  // box, clear of the level and, if they collide, of everyone placed so far. A party stands together. They
  // are dealt to the peers in turn, from rank 0.
  std::vector<Vec3d> place(const Group& group);

  // Where the members of a source may enter.
  [[nodiscard]] std::vector<Vec3d> entrances(const Group& source) const;

 private:
  [[nodiscard]] std::vector<Vec3d> pick(const Group& group, std::size_t least, std::size_t most,
                                        PooledSpace& taken) const;

  World& world_;
  const LiveLevel& level_;
  const Scenario& scenario_;
  jobs::Peers& peers_;
  std::optional<PooledSpace> taken_;  // from the first pick
};

}  // namespace throng::tools
