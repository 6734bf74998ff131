#include "engine/steering/planning.h"

#include "engine/state/hash.h"

namespace throng::engine {
namespace {

// The journey has its corners.
void set_off(const Traveller& traveller, const Goal& goal, const Outcome& outcome, std::uint64_t stamp) {
  constexpr double kCellsBeyondMesh = 1.5;  // as in a sharp corner
  Journey& journey = traveller.journey();
  const Vec3d end = journey.corners.front().point;
  const Vec3d target = at_height(inside_of(goal).nearest_to(from_above(end)), goal.nearest_to(end).z);
  const double short_by = length(flat(target - end));
  const bool is_found = outcome.cause == THRONG_CAUSE_NONE;
  // Only walking there will tell.
  const bool is_hopeful =
      outcome.cause == THRONG_CAUSE_OFF_MESH ||
      (short_by <= (goal.is_point() ? goal.reach : 0) + kCellsBeyondMesh * traveller.mesh.size().cell &&
       abs(target.z - end.z) <= traveller.mesh.height_slack());
  if ((is_found || is_hopeful) && short_by > 0)
    journey.corners.insert(journey.corners.begin(), {target, 0, 0, THRONG_TRAVEL_WALK, true});
  measure(journey.corners);
  if (journey.goal != traveller.own_goal().box.low) journey.least_way = 0;
  journey.goal = traveller.own_goal().box.low;
  journey.goal_number = outcome.goal;
  journey.stamp = stamp;
  journey.age = 0;
  journey.effort = 0;
  journey.is_on_field = false;
  journey.cause =
      static_cast<std::uint8_t>(is_found || !journey.blocked.empty() ? THRONG_CAUSE_BLOCKED : outcome.cause);
  traveller.steering.planning[traveller.row] = 0;

  std::uint8_t& reported = traveller.steering.cause[traveller.row];
  const bool may_fail_again =
      reported == THRONG_CAUSE_BLOCKED || (reported == THRONG_CAUSE_NO_GROUND && short_by >= 1);
  if (is_found && !may_fail_again) reported = THRONG_CAUSE_NONE;
  if (!is_found && !is_hopeful && (!traveller.is_chasing() || traveller.route->quarry.is_grounded))
    traveller.lose_way(static_cast<throng_cause>(journey.cause));
}

void set_off_blindly(const Traveller& traveller, throng_cause cause, std::uint64_t stamp) {
  const auto distance = [&](const Goal& goal) {
    return length_squared(goal.nearest_to(traveller.feet()) - traveller.feet());
  };
  traveller.journey().corners.assign(1, {traveller.feet(), 0, 0, THRONG_TRAVEL_WALK, true});
  set_off(traveller, std::ranges::min(traveller.goals(), {}, distance), {cause, 0}, stamp);
}

bool search_on(const Traveller& traveller, std::uint64_t work, std::uint64_t stamp, Planner& planner,
               PathScratch& scratch) {
  Journey& journey = traveller.journey();
  const bool has_own_goal = traveller.has_own_goal();
  const Goal own{{journey.search_goal, journey.search_goal}, traveller.own_goal().reach};
  const Quest quest{has_own_goal ? std::span(&own, 1) : traveller.goals(), journey.blocked};
  const auto key = [&] {
    return Hash::of_each(traveller.block.id[traveller.row], traveller.mesh.size(), journey.search_start,
                         own.box, own.reach, has_own_goal ? 0 : traveller.route->stamp, journey.blocked,
                         journey.effort);
  };
  const std::optional<NavPlace> start = traveller.mesh.locate(journey.search_start);
  if (!start) {
    set_off_blindly(traveller, THRONG_CAUSE_OFF_MESH, stamp);
    return true;
  }
  std::unique_ptr<Search> search = journey.effort > 0 ? planner.take_search(key()) : nullptr;
  if (!search || !search->is_current() || !search->starts_at(*start)) {
    search = scratch.search ? std::move(scratch.search) : std::make_unique<Search>();
    search->begin(traveller.mesh, quest, start);
  }
  journey.effort += work;
  if (!search->advance(quest, journey.effort)) {
    traveller.steering.planning[traveller.row] |= kIsSearching;
    planner.keep_search(key(), std::move(search));
    return false;
  }
  if (const std::optional<Outcome> outcome = search->trace(*start, scratch.gates, scratch.corners)) {
    journey.corners = scratch.corners;
    set_off(traveller, quest.goals[outcome->goal], *outcome, stamp);
    if (has_own_goal) journey.goal = journey.search_goal;
  } else {
    set_off_blindly(traveller, THRONG_CAUSE_TOO_FAR, stamp);
  }
  scratch.search = std::move(search);
  return true;
}

}  // namespace

bool try_straight_path(const Traveller& traveller, const NavPlace& here, std::uint64_t stamp) {
  const Goal own = traveller.grounded_goal();
  Journey& journey = traveller.journey();
  const Quest quest{traveller.has_own_goal() ? std::span(&own, 1) : traveller.goals(), journey.blocked};
  const std::optional<Outcome> outcome = find_straight_path(traveller.mesh, quest, here, journey.corners);
  if (outcome) set_off(traveller, quest.goals[outcome->goal], *outcome, stamp);
  return outcome.has_value();
}

bool plan_path(const Traveller& traveller, std::uint64_t work, std::uint64_t stamp, Planner& planner,
               PathScratch& scratch) {
  Journey& journey = traveller.journey();
  const std::optional<NavPlace> here = traveller.locate();
  if (!here) {
    set_off_blindly(traveller, THRONG_CAUSE_OFF_MESH, stamp);
    return true;
  }
  const bool is_searching = (traveller.steering.planning[traveller.row] & kIsSearching) != 0;
  if (!is_searching && try_straight_path(traveller, *here, stamp)) return true;
  const Search* field = planner.field_for(traveller.steering.route[traveller.row], traveller.profile);
  if (field != nullptr && journey.blocked.empty()) {
    if (const std::optional<Outcome> outcome = field->trace(*here, scratch.gates, scratch.corners)) {
      journey.corners = scratch.corners;
      set_off(traveller, traveller.goals()[outcome->goal], *outcome, stamp);
      return true;
    }
  }
  if (!is_searching) {
    journey.search_start = here->point;
    journey.search_goal = traveller.grounded_goal().box.low;
    journey.effort = 0;
  }
  return search_on(traveller, work, stamp, planner, scratch);
}

}  // namespace throng::engine
