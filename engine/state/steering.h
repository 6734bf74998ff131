// The state of characters that find their way or watch out for others. The rest are all zeros.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>

#include "engine/state/column.h"

namespace throng::engine {

struct Steering {
  // Where it is going.
  std::uint32_t route;
  bool has_destination, is_lost, corner_is_goal;
  Vec3d destination;
  double start_delay;     // s
  Vec3d corner;           // the next on its way
  Vec3f leg;              // the unit vector toward that, when it was chosen
  float plan_left;        // s until it chooses again
  float way_left;         // cm to its goal, roughly
  std::uint32_t polygon;  // of the navigation mesh; checked before each use

  // What it knows of its surroundings.
  float sight;  // cm; just enough to hold its nearest neighbours
  Vec3f wish;   // the velocity that it would like
  Vec3f wall;   // the horizontal normal of a wall or ledge in its way, or zero
  float wall_gap;
  float look_left;   // s until it looks for walls again
  float guard_left;  // s for which it keeps off ledges, having been turned aside
  float grade;       // its recent rise over run
  Vec3f swerve;      // added to the unit vector toward its corner, to make way for others
  float crowding;    // 0 to 1: how much others have lately held it up

  [[nodiscard]] bool has_goal() const { return route != 0 || has_destination; }
  void set_goal(std::uint32_t new_route, const std::optional<Vec3d>& new_destination) {
    route = new_route;
    has_destination = new_destination.has_value();
    destination = new_destination.value_or(Vec3d{});
    is_lost = corner_is_goal = false;
    corner = {};
    leg = swerve = {};
    plan_left = way_left = 0;
  }

  static auto members(auto& s) {
    return std::tie(s.route, s.has_destination, s.is_lost, s.corner_is_goal, s.destination, s.start_delay,
                    s.corner, s.leg, s.plan_left, s.way_left, s.polygon, s.sight, s.wish, s.wall, s.wall_gap,
                    s.look_left, s.guard_left, s.grade, s.swerve, s.crowding);
  }
  friend bool operator==(const Steering&, const Steering&) = default;
};

struct SteeringTable {
  Column<Steering> rows;

  template <class Visit, class... Tables>
  static void for_each_state_column(Visit visit, Tables&... tables) {
    visit(tables.rows...);
  }
};

}  // namespace throng::engine
