// Sends groups to their goals.
#pragma once

#include <map>
#include <set>
#include <throng/throng.hpp>

#include "tools/simulation/exits.h"

namespace throng::tools {

// It is better served by a path of its own than by a route.
bool is_lone_traveller(const Group& group);

class Journeys {
 public:
  using Quarries = std::map<std::size_t, throng_character>;  // by id

  // The first of the group's routes, if it needs any.
  throng_route add_routes(World& world, const Scenario& scenario, const Group& group,
                          const Quarries& quarries);
  // To that route, or to a destination.
  static void send(World& world, const Group& group, throng_route route, World::Characters members);

  // Whether the event is of arriving at a last goal. A follower does so again and again.
  [[nodiscard]] bool ends_journey(const throng_event& event) const;
  // Null unless the route is the last of a group.
  [[nodiscard]] const Group* group_ending_at(std::uint32_t route) const;
  [[nodiscard]] bool follows_wait(std::uint32_t route) const { return routes_after_waits_.contains(route); }

  ExitTimetable timetable;

 private:
  std::map<std::uint32_t, const Group*> last_routes_;
  std::set<std::uint32_t> routes_after_waits_;
};

}  // namespace throng::tools
