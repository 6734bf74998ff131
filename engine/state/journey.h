// The path of a character that has a goal. It names no polygon, so it outlasts changes to the mesh.
#pragma once

#include <cstdint>
#include <tuple>

#include "jobs/boxed.h"
#include "simd/vector.h"

namespace throng::engine {

struct Corner {
  Vec3d point;
  float rest = 0;           // cm from here to the end
  std::uint32_t link = 0;   // the host's, if that is how it gets here
  std::uint8_t travel = 0;  // a throng_travel, from the corner before
  bool is_direct = false;   // it makes straight for this one, whatever the mesh says

  static auto members(auto& c) { return std::tie(c.point, c.rest, c.link, c.travel, c.is_direct); }
};

// The next is last.
using Corners = jobs::List<Corner>;

struct Journey : jobs::Boxed {
  static constexpr std::size_t kMostBlocked = 8;

  Corners corners;
  Vec3d end{};                    // of the corners; where it stands, once it has given up
  std::uint32_t goal_number = 0;  // among its route's
  Vec3d goal{};                   // where a goal that can move was, when they were found
  std::uint64_t stamp = 0;        // of all that they were found in
  float age = 0;                  // s since then, roughly
  std::uint8_t cause = 0;         // the throng_cause to give if it gets to the end and has not arrived

  // A search that is under way is a function of these, so the search itself need not be saved.
  Vec3d search_start{}, search_goal{};
  std::uint64_t effort = 0;

  jobs::List<Vec3d> blocked;  // the middles of the portals that it could not get to
  float least_way = 0;        // cm that it had left when it last gained ground; 0 if not yet known
  float stall_time = 0;       // s that it has been against the level since then
  Vec3d stalled_at{};
  std::uint8_t sidesteps = 0;  // there

  float stuck_way = 0;   // cm that it had left when it last gained ground among others
  float stuck_time = 0;  // s since then

  Vec3f to_mob{};             // to the nearest of its mob, when it last met one
  float setback_way = 0;      // cm that it had left when it last gave up its right of way
  std::uint8_t setbacks = 0;  // how often it has, there

  bool is_on_field = false;  // its corners come from a travel-time field, and end far short of the goal
  float shuns_field = 0;     // s for which it keeps to a path, since the field led it into the level

  // While it drops, jumps or climbs.
  Vec3d takeoff{};
  float speed = 0, time_left = 0;
  bool has_flown = false, was_nav_walking = false;
  std::uint8_t failed_leaps = 0;  // in a row

  static auto members(auto& j) {
    return std::tie(j.corners, j.end, j.goal_number, j.goal, j.stamp, j.age, j.cause, j.search_start,
                    j.search_goal, j.effort, j.blocked, j.least_way, j.stall_time, j.stalled_at, j.sidesteps,
                    j.stuck_time, j.stuck_way, j.to_mob, j.setback_way, j.setbacks, j.is_on_field,
                    j.shuns_field, j.takeoff, j.speed, j.time_left, j.has_flown, j.was_nav_walking,
                    j.failed_leaps);
  }
};

// A goal may move by this share of the distance to it before its path is found again.
inline constexpr double kGoalSlack = 0.25;

// The bits of Steering::hindrance: what it has met since it last thought.
enum Hindrance : std::uint8_t {
  kMetLevel = 1,
  kMetSomeone = 2,
  kAskedInVain = 4,  // nobody with a better claim was in its way
  kMetMob = 8,       // of those who have come to rest at its goal
  kMetStander = 16,  // who will not make way
  kHasJoined = 32,   // that mob, and so is to arrive in this tick
};

// The bits of Steering::planning.
enum Planning : std::uint8_t {
  kWantsPath = 1,
  kIsUrgent = 2,  // it has no path that will do meanwhile
  kIsSearching = 4,
  kHasWaited = 8,  // since it last thought
};

}  // namespace throng::engine
