#include "engine/steering/right_of_way.h"

#include "engine/navigation/ray.h"
#include "engine/state/hash.h"
#include "simd/splitmix.h"

namespace throng::engine {
namespace {

constexpr float kPatience = 1.5F;  // s
constexpr float kPressOn = 0.2F;   // s
constexpr float kClearOfJam = 4;   // radii

// So that those who have passed a waypoint can get away from those who are coming to it.
float way_beyond_goal(const Route* route, const Navigator& navigator) {
  constexpr int kMostStages = 8;  // routes may form a loop
  double way = 0;
  for (int stage = 0; route != nullptr && navigator.living(route->next) != 0 && stage < kMostStages;
       ++stage) {
    const Route& next = navigator.route(route->next);
    if (route->has_quarry() || next.has_quarry()) break;
    way += 2 * length(next.bounds.low + next.bounds.high - route->bounds.low - route->bounds.high);
    route = &next;
  }
  return static_cast<float>(way);
}

float handicap_of(const Traveller& traveller, const Navigator& navigator) {
  constexpr float kSetback = 1e5F;  // cm; enough to put it behind everyone near
  const float tie_break = 1 + static_cast<float>(splitmix64(traveller.block.id[traveller.row]) % 4096) / 1024;
  return way_beyond_goal(traveller.route, navigator) +
         kSetback * static_cast<float>(traveller.journey().setbacks) + tie_break;
}

// Those who stop at a point, or as near as they can get, cannot all have the spot.
float mob_of(const Traveller& traveller, const Navigator& navigator) {
  const Route* route = traveller.route;
  const Journey& journey = traveller.journey();
  const bool falls_short = traveller.steering.cause[traveller.row] != THRONG_CAUSE_NONE;
  const Goal& goal =
      traveller.goals()[std::min<std::size_t>(journey.goal_number, traveller.goals().size() - 1)];
  if (!traveller.profile.def.collide_characters) return 0;
  const bool stops = route == nullptr || (!route->leaves && navigator.living(route->next) == 0);
  if (!falls_short && !(stops && goal.is_point())) return 0;
  return mob_number(traveller.is_chasing() ? Hash::of_each(route->quarry.id, falls_short)
                                           : Hash::of_each(goal.box, falls_short));
}

// Two can all but touch through a thin wall. Round a jamb, a slide gets most of the way.
bool is_walled_off_from_mob(const Traveller& traveller) {
  const std::optional<NavPlace> here = traveller.locate();
  if (!here) return false;
  const Vec3f way = traveller.journey().to_mob;
  const Vec3d reached = slide(traveller.mesh, *here, from_above(way), Passes::kAll).point;
  return length(flat(narrow(reached - here->point) - way)) > traveller.profile.radius * 1.5F;
}

// s for which it has gained no ground among others.
float time_stuck(const Traveller& traveller, std::uint8_t met, float since) {
  Journey& journey = traveller.journey();
  const float way = traveller.steering.way_left[traveller.row];
  const float radius = traveller.profile.radius;
  const bool is_level =
      way > journey.stuck_way - radius / 2 && way < journey.stuck_way + kClearOfJam * radius;
  const bool is_held_by_mob = (met & kMetMob) != 0 && traveller.steering.crowding[traveller.row] > 0.5F;
  const bool is_stuck = is_held_by_mob || (is_level && (met & kMetSomeone) != 0);
  if (!is_stuck) journey.stuck_way = way;
  return journey.stuck_time = is_stuck ? min(journey.stuck_time + since, kPatience) : 0;
}

// One who asks in vain, as at the mouth of a dead end, lets the others go first until it is past that place.
// True if that has changed.
bool review_setbacks(const Traveller& traveller, bool has_asked_in_vain) {
  constexpr int kRounds = 8;
  Journey& journey = traveller.journey();
  const float way = traveller.steering.way_left[traveller.row];
  if (has_asked_in_vain) {
    journey.stuck_time = 0;
    journey.setback_way = way;
    journey.setbacks = static_cast<std::uint8_t>((journey.setbacks + 1) % kRounds);
    return true;
  }
  if (journey.setbacks == 0 || way > journey.setback_way - kClearOfJam * traveller.profile.radius)
    return false;
  journey.setbacks = 0;
  return true;
}

}  // namespace

bool review_right_of_way(const Traveller& traveller, const Navigator& navigator, bool has_new_path,
                         float since) {
  Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;

  const std::uint8_t met = steering.hindrance[row];
  steering.hindrance[row] &= static_cast<std::uint8_t>(~(kAskedInVain | kMetMob));
  const bool is_stuck = time_stuck(traveller, met, since) >= kPatience;
  // An avoider that runs to and fro is held up too.
  if (is_stuck && traveller.profile.def.collide_characters)
    steering.pressing[row] = max(steering.pressing[row], kPressOn);
  if (review_setbacks(traveller, is_stuck && (met & (kAskedInVain | kMetMob)) == kAskedInVain) ||
      steering.handicap[row] == 0)
    steering.handicap[row] = handicap_of(traveller, navigator);
  const float mob = abs(steering.mob[row]);
  if (has_new_path || met != 0 || steering.mob[row] > 0) steering.mob[row] = 0 - mob_of(traveller, navigator);
  if (!is_stuck || (met & kMetMob) == 0 || mob == 0 || steering.mob[row] != -mob ||
      is_walled_off_from_mob(traveller))
    return false;
  if (steering.cause[row] != THRONG_CAUSE_NONE) {
    traveller.give_up(static_cast<throng_cause>(steering.cause[row]));
  } else if (traveller.is_chasing()) {
    const Vec3d ahead = traveller.feet() + widen(steering.leg[row] * (2 * traveller.profile.radius));
    steering.drop_path(row);
    steering.halt(row);
    steering.corner.set(row, ahead);
    steering.has_caught_up[row] = 0;
    traveller.journey().goal = traveller.own_goal().box.low;
  } else {
    steering.hindrance[row] |= kHasJoined;
  }
  steering.mob[row] = mob;
  return true;
}

void rest_short_of_goal(const Traveller& traveller, const Navigator& navigator) {
  if (traveller.steering.mob[traveller.row] > 0) return;
  traveller.steering.mob[traveller.row] = mob_of(traveller, navigator);
  traveller.steering.corner.set(traveller.row, traveller.feet());
}

bool stays_crowded_out(const Traveller& traveller) {
  Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  if (steering.mob[row] <= 0 || steering.cause[row] != THRONG_CAUSE_NONE) return false;
  const Journey& journey = traveller.journey();
  if (steering.has_caught_up[row] == 0 &&
      length(traveller.own_goal().box.low - journey.goal) < traveller.profile.radius)
    return true;
  steering.mob[row] = -steering.mob[row];
  return false;
}

}  // namespace throng::engine
