#include "tools/simulation/exits.h"

#include <algorithm>
#include <numeric>

#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// `time` itself if an exit is open then. Infinite if none ever will be.
double next_opening(const Group& group, double time) {
  double soonest = HUGE_VAL;
  for (const ExitUse& use : group.exits) {
    if (use.is_open_at(max(use.from, time))) soonest = min(soonest, use.is_open_at(time) ? time : use.from);
  }
  return soonest;
}

// A route needs a goal. So with none open it has those that open next, or failing those, all.
bool is_sought(const ExitUse& use, double opening) { return opening == HUGE_VAL || use.is_open_at(opening); }

double next_change_after(const Group& group, double time) {
  double soonest = HUGE_VAL;
  for (const ExitUse& use : group.exits) {
    for (const double change : {use.from, use.until}) {
      if (change - kSameTime > time) soonest = min(soonest, change);
    }
  }
  return soonest;
}

// Seen from above, feet count as at a point from the edge of its reach.
double distance_to_goal(const throng_goal& goal, const Vec3d& feet) {
  const Vec3d low = vector_of(goal.corner);
  const Vec3d high = vector_of(goal.opposite);
  const Vec3d away = feet - min(max(feet, low), high);
  const double reach = low != high ? 0 : goal.reach > 0 ? goal.reach : THRONG_DEFAULT_REACH;
  return max(length(flat(away)) - reach, 0.0) + abs(away.z);
}

}  // namespace

bool has_timed_exits(const Group& group) { return std::ranges::any_of(group.exits, &ExitUse::is_timed); }

std::uint32_t exit_taken(const Group& group, const Vec3d& feet, double time) {
  const double opening = next_opening(group, time);
  const std::vector<throng_goal>& goals = group.stages.back();
  std::pair<double, std::size_t> nearest{HUGE_VAL, 0};
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (is_sought(group.exits[i], opening))
      nearest = std::min(nearest, {distance_to_goal(goals[i], feet), i});
  }
  return group.exits[nearest.second].exit;
}

void ExitTimetable::add(const Group& group, throng_route last_route) {
  if (!has_timed_exits(group)) return;
  std::vector<std::size_t> all(group.exits.size());
  std::iota(all.begin(), all.end(), 0);
  timed_.push_back({&group, last_route, std::move(all)});
}

void ExitTimetable::set_routes(World& world, double time) {
  for (Timed& timed : timed_) {
    if (timed.next_change - kSameTime > time) continue;
    const Group& group = *timed.group;
    timed.next_change = next_change_after(group, time);
    const double opening = next_opening(group, time);
    next_openings_.erase(timed.route.number);
    if (opening > time) next_openings_[timed.route.number] = opening;

    std::vector<std::size_t> sought;
    std::vector<throng_goal> goals;
    for (std::size_t i = 0; i < group.exits.size(); ++i) {
      if (!is_sought(group.exits[i], opening)) continue;
      sought.push_back(i);
      goals.push_back(group.stages.back()[i]);
    }
    if (sought == timed.sought) continue;
    timed.sought = std::move(sought);
    throng_route_def def = throng_default_route_def();
    def.goals = goals.data();
    def.goal_count = goals.size();
    def.leave_on_arrival = group.leaves;
    must(world.change_route(timed.route, def));
  }
}

// It looks in every tick, since people join a route from waypoints and sources.
void ExitTimetable::hold(World& world, World::Characters everyone, double time, double seconds) const {
  if (next_openings_.empty()) return;
  std::vector<std::uint32_t> routes(everyone.size());
  std::vector<double> delays(everyone.size());
  must(world.read(THRONG_ROUTE, everyone, target(routes.data(), sizeof routes[0])));
  must(world.read(THRONG_START_DELAY, everyone, target(delays.data(), sizeof delays[0])));
  std::vector<throng_character> held;
  std::vector<double> waits;
  for (std::size_t row = 0; row < everyone.size(); ++row) {
    const auto opening = next_openings_.find(routes[row]);
    if (opening == next_openings_.end() || delays[row] > 2 * seconds) continue;
    held.push_back(everyone[row]);
    waits.push_back(clamp(opening->second - time, delays[row], THRONG_MAX_DELAY));
  }
  must(world.write(THRONG_START_DELAY, held, source(waits.data(), sizeof waits[0])));
}

}  // namespace throng::tools
