// One character with a goal, as the Intent stage sees it.
#pragma once

#include "engine/events/reports.h"
#include "engine/navigation/navigator.h"
#include "engine/navigation/search.h"

namespace throng::engine {

class Traveller {
 public:
  Traveller(const Navigator& navigator, const Block& in, Steering& columns, std::size_t at, Reports* reports);

  [[nodiscard]] std::span<const Goal> goals() const {
    return has_own_goal() ? std::span(&own_goal_, 1) : route->goals;
  }
  [[nodiscard]] bool is_chasing() const { return route != nullptr && route->has_quarry(); }
  // A destination or a quarry, which may move. It is zero for the goals of a route.
  [[nodiscard]] bool has_own_goal() const { return route == nullptr || is_chasing(); }
  [[nodiscard]] const Goal& own_goal() const { return own_goal_; }
  // The goal that a path should lead to: for a quarry in the air, the ground under it.
  [[nodiscard]] Goal grounded_goal() const;
  [[nodiscard]] bool has_arrived() const;

  [[nodiscard]] Vec3d feet() const { return block.feet[row]; }
  [[nodiscard]] std::optional<NavPlace> locate() const;
  // Makes one if it has none.
  [[nodiscard]] Journey& journey() const;

  void want_path(bool is_urgent) const { steering.planning[row] |= kWantsPath | (is_urgent ? kIsUrgent : 0); }
  // With `stops`, it does not cut the corner or run past it.
  void head_for(const Vec3d& corner, bool stops) const;
  // Reports it, unless it already has.
  void lose_way(throng_cause cause) const;
  // It waits where it is for something to change.
  void give_up(throng_cause cause) const;
  void report(throng_event_kind kind, throng_cause cause = THRONG_CAUSE_NONE) const;

  const Block& block;
  Steering& steering;
  std::size_t row;
  const Profile& profile;
  const NavMesh& mesh;
  const Route* route;  // null if it has a destination

 private:
  Goal own_goal_{};
  Reports* reports_;
};

}  // namespace throng::engine
