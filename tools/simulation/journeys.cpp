#include "tools/simulation/journeys.h"

#include "tools/simulation/engine_calls.h"

namespace throng::tools {

bool is_lone_traveller(const Group& group) {
  if (group.rate || group.count != 1 || group.leaves || group.stages.size() != 1 ||
      group.stages[0].size() != 1 || has_timed_exits(group))
    return false;
  const throng_goal& goal = group.stages[0][0];
  return vector_of(goal.corner) == vector_of(goal.opposite) && goal.reach == 0;
}

// Last first, since each names the next. Saved runs rely on the routes' numbers.
throng_route Journeys::add_routes(World& world, const Scenario& scenario, const Group& group,
                                  const Quarries& quarries) {
  throng_route route{};
  if (is_lone_traveller(group)) return route;
  for (std::size_t stage = group.stages.size(); stage-- > 0;) {
    throng_route_def def = throng_default_route_def();
    def.goals = group.stages[stage].data();
    def.goal_count = group.stages[stage].size();
    if (const auto quarry = group.quarries.find(stage); quarry != group.quarries.end()) {
      def.quarry = quarries.at(quarry->second.id);
      def.quarry_reach = quarry->second.reach;
    }
    if (const auto wait = group.waits.find(stage); wait != group.waits.end()) {
      def.wait = wait->second.values;
      def.wait_kind = wait->second.kind;
      def.wait_seed = seed_of(scenario, group, Draw::kWait, stage);
      routes_after_waits_.insert(route.number);
    }
    def.next = route;
    def.leave_on_arrival = group.leaves && route.number == 0;
    must(world.add_route(def, route), group.origin);
    if (def.next.number != 0) continue;
    last_routes_[route.number] = &group;
    timetable.add(group, route);
  }
  return route;
}

void Journeys::send(World& world, const Group& group, throng_route route, World::Characters members) {
  if (is_lone_traveller(group)) {
    must(world.write(THRONG_DESTINATION, members, source(group.stages[0][0].corner, 0)), group.origin);
  } else if (route.number != 0) {
    must(world.write(THRONG_ROUTE, members, source(&route.number, 0)), group.origin);
  }
}

bool Journeys::ends_journey(const throng_event& event) const {
  return event.kind == THRONG_EVENT_ARRIVED && (event.id == 0 || last_routes_.contains(event.id));
}

const Group* Journeys::group_ending_at(std::uint32_t route) const {
  const auto found = last_routes_.find(route);
  return found != last_routes_.end() ? found->second : nullptr;
}

}  // namespace throng::tools
