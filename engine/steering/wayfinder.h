// Turns goals into requested velocities, and notes who has arrived. One for each thread.
#pragma once

#include "engine/events/reports.h"
#include "engine/navigation/navigator.h"
#include "engine/steering/intent.h"

namespace throng::engine {

class Wayfinder {
 public:
  Wayfinder(const Navigator& navigator, NavQuery& query, const SteeringKernels& kernels)
      : navigator_(navigator), query_(query), kernels_(kernels) {}

  void head_for_goals(const Block& block, float seconds, Steering& steering, Intent& intent,
                      Reports* reports);
  // `leavers` gains those who are to be removed.
  // False if there were none.
  bool note_arrivals(const Block& block, Steering& steering, Reports* reports,
                     jobs::List<throng_character>& leavers) const;

 private:
  struct Traveller;

  bool choose_corner(const Traveller& traveller, Steering& steering);
  std::optional<FlowField::Way> find_way(const Traveller& traveller, const Steering& steering,
                                         const NavPlace& from);

  const Navigator& navigator_;
  NavQuery& query_;
  const SteeringKernels& kernels_;
  jobs::List<Portal> portals_;
  jobs::List<NavMesh::Link> links_;
};

}  // namespace throng::engine
