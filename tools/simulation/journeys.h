// Sends groups to their goals, and keeps who has reached the last.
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
  // The first of the group's routes, if it needs any. `starters` are those there at the start, by id.
  throng_route add_routes(World& world, const Scenario& scenario, const Group& group,
                          World::Characters starters);
  // To that route, or to a destination.
  static void send(World& world, const Group& group, throng_route route, World::Characters members);

  // True if the event is the character's first arrival at its last goal. A follower arrives again and again.
  bool note_arrival(const throng_event& event);
  void set_arrived(throng_character character);
  [[nodiscard]] bool has_arrived(throng_character character) const;
  // Null unless the route is the last of a group.
  [[nodiscard]] const Group* group_ending_at(std::uint32_t route) const;
  [[nodiscard]] bool follows_wait(std::uint32_t route) const { return routes_after_waits_.contains(route); }

  ExitTimetable timetable;

 private:
  std::map<std::uint32_t, const Group*> last_routes_;
  std::set<std::uint32_t> routes_after_waits_;
  std::vector<std::optional<std::uint32_t>> arrived_generations_;  // by a handle's index
};

}  // namespace throng::tools
