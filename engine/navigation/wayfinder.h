// Navigation's part in a block's tick: it turns goals into requested velocities, and moves those who walk on
// the mesh.
#pragma once

#include "engine/movement/mover.h"
#include "engine/navigation/navigator.h"

namespace throng::engine {

class Wayfinder {
 public:
  Wayfinder(Workspace& workspace, const Navigator& navigator)
      : workspace_(workspace), navigator_(navigator) {}

  void before_moving(Block& block);
  // One slice of NavWalking.
  void walk_on_mesh(const Mover& mover, float seconds);
  void after_moving(Block& block);

 private:
  void head_for_goal(const Mover& mover, Steering& steering);
  bool choose_corner(const Mover& mover, Steering& steering);
  std::optional<FlowField::Way> find_way(const Mover& mover, const Steering& steering, const NavPlace& from);
  [[nodiscard]] bool has_arrived(const Mover& mover, const Steering& steering) const;

  Workspace& workspace_;
  const Navigator& navigator_;
  NavQuery query_;
  std::vector<Portal> portals_;
  std::vector<NavMesh::Link> links_;
};

}  // namespace throng::engine
