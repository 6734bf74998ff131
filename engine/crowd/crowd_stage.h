// The crowd's part in a block's tick: before anyone moves, each is fenced in, paced and steered round the
// others.
#pragma once

#include "engine/crowd/neighbours.h"
#include "engine/movement/driving.h"
#include "engine/movement/mover_list.h"

namespace throng::engine {

class CrowdStage {
 public:
  CrowdStage(Workspace& workspace, const CrowdGrid& grid)
      : workspace_(workspace), grid_(grid), movers_(workspace) {}

  void before_moving(Block& block, std::span<const Driven> driven);
  void after_moving(Block& block);

 private:
  void look_for_walls(Block& block);
  void prepare(const Mover& mover, float driven_speed);
  void brief_avoider(const Mover& mover, const Vec3f& wish);
  void take_avoiding_velocities(Block& block);

  Workspace& workspace_;
  const CrowdGrid& grid_;
  MoverList movers_;
  Neighbours neighbours_;
  Column<Fence> fences_{};
  Column3<double> start_{};
  Avoiders avoiders_{};
  Column<std::size_t> avoider_rows_{};
  Column<Vec3f> paced_wishes_{};
  std::size_t avoider_count_ = 0;
};

}  // namespace throng::engine
