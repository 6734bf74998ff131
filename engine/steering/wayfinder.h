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

  // These two take, before a step, the memory that the reserve does not cover.
  void prepare_searches();
  void make_fields(const Block& block);

  void before_moving(Block& block);
  // One slice of NavWalking.
  void walk_on_mesh(const Mover& mover, float seconds);
  void after_moving(Block& block);
  // Those who have arrived and are to be removed, since the caller last cleared this.
  jobs::List<throng_character>& leavers() { return leavers_; }

 private:
  void head_for_goal(const Mover& mover, Steering& steering);
  bool choose_corner(const Mover& mover, Steering& steering);
  std::optional<FlowField::Way> find_way(const Mover& mover, const Steering& steering, const NavPlace& from);
  [[nodiscard]] bool has_arrived(const Mover& mover, const Steering& steering) const;

  Workspace& workspace_;
  const Navigator& navigator_;
  NavQuery query_;
  jobs::List<Portal> portals_;
  jobs::List<NavMesh::Link> links_;
  jobs::List<throng_character> leavers_;
};

}  // namespace throng::engine
