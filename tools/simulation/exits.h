// Which exits a group makes for, as they open and close.
#pragma once

#include <throng/throng.hpp>

#include "tools/scenario/scenario.h"

namespace throng::tools {

bool has_timed_exits(const Group& group);

// Of someone who arrived with its feet there, in the tick that started at `time`.
std::uint32_t exit_taken(const Group& group, const Vec3d& feet, double time);

class ExitTimetable {
 public:
  // `last_route` has all of the goals of `group`, which must outlive this.
  void add(const Group& group, throng_route last_route);

  // Gives each route the goals for the tick that starts at `time`. They depend on nothing else, so one call
  // replays any number of ticks.
  void set_routes(World& world, double time);
  // Makes those who have no open exit wait where they are, through a tick of `seconds` at least.
  void hold(World& world, World::Characters everyone, double time, double seconds) const;

  [[nodiscard]] bool has_none_open(std::uint32_t route) const { return next_openings_.contains(route); }

 private:
  struct Timed {
    const Group* group;
    throng_route route;
    std::vector<std::size_t> sought;  // among the group's exits
    double next_change = 0;           // s
  };

  std::vector<Timed> timed_;
  std::map<std::uint32_t, double> next_openings_;  // s; by the number of a route that has none open
};

}  // namespace throng::tools
