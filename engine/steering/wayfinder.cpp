#include "engine/steering/wayfinder.h"

#include "engine/steering/company.h"
#include "engine/steering/descent.h"
#include "engine/steering/leaping.h"
#include "engine/steering/right_of_way.h"
#include "engine/steering/stalling.h"
#include "engine/steering/strolling.h"

namespace throng::engine {
namespace {

// How often (s) a character thinks again, since others push it off its way.
constexpr float kThinkEvery = 0.3F;

// A path is at least this old (s) before a change to the level makes it look for a better one.
constexpr float kReviewAfter = 1;
// Whatever stopped it may have moved on by then.
constexpr float kRetryAfter = 4;

bool has_goal_moved(const Traveller& traveller) {
  const Goal& goal = traveller.own_goal();
  const Vec3d moved = goal.box.low - traveller.journey().goal;
  const bool is_in_air = traveller.is_chasing() && !traveller.route->quarry.is_grounded;
  return length(is_in_air ? flat(moved) : moved) > kGoalSlack * length(goal.box.low - traveller.feet());
}

// While it waits its turn for a long path, it sets off over any open ground.
void start_toward_goal(const Traveller& traveller) {
  constexpr double kLength = 24;    // radii
  constexpr double kLeastTrip = 4;  // such lengths
  if (traveller.goals().size() > 1) return;
  const Vec3d way = flat(traveller.goals()[0].nearest_to(traveller.feet()) - traveller.feet());
  const double stretch = kLength * traveller.profile.radius;
  const std::optional<NavPlace> here = length(way) > kLeastTrip * stretch ? traveller.locate() : std::nullopt;
  if (!here) return;
  const RayEnd end = cast_ray(traveller.mesh, *here, here->point + unit(way) * stretch, Passes::kPlain);
  if (!end.is_blocked()) traveller.head_for(end.place.point, false);
}

// Whoever has been pushed along a wide goal makes for its nearest part.
void aim_at_nearest_part(const Traveller& traveller, const NavPlace& here) {
  Journey& journey = traveller.journey();
  if (journey.corners.size() > 2 || journey.goal_number >= traveller.goals().size()) return;
  const Goal& goal = traveller.goals()[journey.goal_number];
  const Vec3d& end = journey.corners.front().point;
  const Vec3d nearest = at_height(inside_of(goal).nearest_to(from_above(here.point)), end.z);
  if (!goal.is_point() && length(nearest - end) > traveller.profile.radius &&
      goal.is_reached(end + Vec3d{0, 0, traveller.profile.stride.hover}, 0) && journey.blocked.empty() &&
      is_plain_walk(traveller.mesh, here, nearest))
    journey.corners.assign(1, {nearest});
}

}  // namespace

void Wayfinder::head_for_goals(Block& block, float seconds, Intent& intent, Reports* reports) {
  Steering& steering = *block.steering;
  const auto traveller_at = [&](std::size_t row) {
    return Traveller(navigator_, block, steering, row, reports);
  };
  RowSet following;
  RowSet planned;
  thinkers_ = kernels_.note_progress(block, seconds, steering, following, intent.keeps_off_ledges);
  if (anyone(block.count, [&](std::size_t row) { return steering.planning[row]; })) {
    following.for_each([&](std::size_t row) {
      if (steering.planning[row] == 0 || !finds_way_in(block.mode[row])) return;
      const std::uint64_t work = planner_.turn_of(block.id[row], steering.planning[row]);
      if (work == 0) return;
      const Traveller traveller = traveller_at(row);
      const bool is_gone = traveller.is_chasing() && traveller.route->quarry.is_gone;
      if (is_gone || plan_path(traveller, work, navigator_.stamp(), planner_, scratch_)) planned.add(row);
    });
  }
  (thinkers_ |= planned).for_each([&](std::size_t row) {
    think(traveller_at(row), planned.has(row), seconds);
    if (steering.party[row] == 0) {
      steering.lingering[row] = 0;
    } else if (const Parties::Party* party = planner_.parties().find(steering.party[row]);
               party != nullptr && steering.has_goal(row)) {
      keep_company(traveller_at(row), *party);
    }
  });
  if (!following.empty()) kernels_.head_for_corners(block, following, seconds, steering, intent);
  if (!anyone(block.count, [&](std::size_t row) { return steering.travel[row]; })) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    if (steering.travel[row] != THRONG_TRAVEL_WALK)
      leap_on(traveller_at(row), {&block, row}, seconds, intent);
  }
}

void Wayfinder::think(const Traveller& traveller, bool has_new_path, float seconds) {
  Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  const float interval = kThinkEvery * (0.75F + static_cast<float>(traveller.block.id[row] % 16) / 32);

  const float since =
      clamp(interval - std::exchange(steering.plan_left[row], interval), 0.0F, interval + seconds);
  if (!steering.has_goal(row)) return review_stroll(traveller, seconds);
  if (traveller.is_chasing() && traveller.route->quarry.is_gone) {
    steering.cause[row] = THRONG_CAUSE_NONE;
    traveller.lose_way(THRONG_CAUSE_GONE);
    steering.set_goal(row, 0);
    steering.cause[row] = THRONG_CAUSE_GONE;
    return;
  }
  if (steering.has_caught_up[row] != 0 && traveller.has_arrived()) return;
  if (traveller.is_chasing() && stays_crowded_out(traveller)) return;
  if (traveller.profile.def.slows_in_crowds && follow_field(traveller, since, seconds)) return;
  Journey* journey = steering.journey[row].get();
  // Corners from a field lead nowhere without it.
  if (journey != nullptr && std::exchange(journey->is_on_field, false)) journey->corners.clear();
  if (journey != nullptr) journey->age = min(journey->age + since, kRetryAfter);
  if (journey == nullptr || journey->corners.empty()) {
    if (journey != nullptr && steering.cause[row] != THRONG_CAUSE_NONE && steering.planning[row] == 0)
      return wait_for_change(traveller);
    // It goes on to its old corner meanwhile.
    if (is_past_corner(narrow(steering.corner[row] - traveller.feet()), steering.leg[row],
                       traveller.block.velocity[row], seconds))
      steering.halt(row);
    if (steering.planning[row] == 0) traveller.want_path(true);
    if ((steering.planning[row] & kHasWaited) != 0 && steering.leg[row] == Vec3f{} &&
        steering.cause[row] == THRONG_CAUSE_NONE)
      start_toward_goal(traveller);
    // Thousands may have been given goals at once, so their starts are spread over a second.
    if ((steering.planning[row] & kHasWaited) == 0 && steering.leg[row] == Vec3f{})
      steering.plan_left[row] = static_cast<float>(1 + traveller.block.id[row] % 61) / 60;
    steering.planning[row] |= kHasWaited;
    return;
  }
  if (review_right_of_way(traveller, navigator_, has_new_path, since)) return;
  if (!has_new_path && is_going_well(traveller, seconds)) {
    steering.hindrance[row] = 0;
    return traveller.head_for(steering.corner[row], steering.stops_at_corner[row] != 0);
  }
  const std::optional<NavPlace> here = traveller.locate();
  review(traveller, here);
  const bool has_met_stander = (steering.hindrance[row] & kMetStander) != 0;
  if (has_stalled(traveller, since)) get_round_stall(traveller, here, has_met_stander);
  if (!journey->corners.empty()) choose_corner(traveller, here, seconds);
}

// False if it must go by a path of its own.
bool Wayfinder::follow_field(const Traveller& traveller, float since, float seconds) {
  constexpr float kFree = 0.1F;
  constexpr float kWellAhead = 4;  // radii
  constexpr float kShunTime = 5;   // s
  Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  Journey& journey = traveller.journey();
  // One who walks freely keeps its aim for as long as that is well ahead.
  if (journey.is_on_field && steering.hindrance[row] == 0 && steering.party[row] == 0 &&
      journey.corners.size() == 1 &&
      dot(narrow(steering.corner[row] - traveller.feet()), steering.leg[row]) >
          kWellAhead * traveller.profile.radius &&
      steering.crowding[row] < kFree)
    return true;
  journey.shuns_field = max(journey.shuns_field - since, 0.0F);
  if (journey.is_on_field && has_field_stalled(traveller, since)) journey.shuns_field = kShunTime;
  const bool may_follow = !traveller.has_own_goal() && journey.shuns_field == 0 && journey.blocked.empty() &&
                          steering.cause[row] == THRONG_CAUSE_NONE && is_grounded(traveller.block.mode[row]);
  const TravelTimes* times =
      may_follow ? planner_.time_fields().times_for(*traveller.route, traveller.profile) : nullptr;
  const std::optional<NavPlace> here = times != nullptr ? traveller.locate() : std::nullopt;
  const Descent descent =
      here ? descend(traveller.mesh, *here, *times, scratch_, journey.corners) : Descent::kLost;
  if (descent == Descent::kLost) return false;
  // A whole crowd takes to a field at once, and would go on thinking in step.
  if (!std::exchange(journey.is_on_field, true))
    steering.plan_left[row] *= static_cast<float>(1 + traveller.block.id[row] % 61) / 61;
  steering.planning[row] = 0;
  if (descent == Descent::kNearGoal && try_straight_path(traveller, *here, navigator_.stamp())) return false;
  if (review_right_of_way(traveller, navigator_, false, since)) return true;
  steering.hindrance[row] = 0;
  if (journey.corners.size() > 1) {
    choose_corner(traveller, here, seconds);
  } else {
    traveller.head_for(journey.corners[0].point, false);
    steering.way_left[row] = static_cast<float>(length(flat(journey.corners[0].point - traveller.feet()))) +
                             journey.corners[0].rest;
  }
  return true;
}

// If so it need not look at the mesh. It still does now and then, in case it has been pushed far aside.
bool Wayfinder::is_going_well(const Traveller& traveller, float seconds) const {
  constexpr int kLooksOneIn = 4;

  const Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  const Journey& journey = traveller.journey();
  const float to_corner = dot(narrow(steering.corner[row] - traveller.feet()), steering.leg[row]);
  return to_corner > 2 * corner_reach(traveller.block.velocity[row], seconds) &&
         (steering.hindrance[row] & ~kMetSomeone) == 0 && steering.pressing[row] == 0 &&
         static_cast<std::int64_t>(to_corner) % kLooksOneIn != 0 && journey.stall_time == 0 &&
         steering.party[row] == 0 && journey.stamp == navigator_.stamp() &&
         journey.goal == traveller.own_goal().box.low && journey.cause == THRONG_CAUSE_BLOCKED &&

         length(traveller.block.velocity[row]) > traveller.profile.def.walk_speed / 8;
}

void Wayfinder::wait_for_change(const Traveller& traveller) const {
  constexpr double kLeastShove = 4;  // radii
                                     // One who is pushed about within its mob stays there.
  const bool is_in_mob = traveller.steering.mob[traveller.row] > 0;
  rest_short_of_goal(traveller, navigator_);
  Journey& journey = traveller.journey();
  const std::uint8_t cause = traveller.steering.cause[traveller.row];
  const bool may_pass = cause == THRONG_CAUSE_BLOCKED || cause == THRONG_CAUSE_OFF_MESH;
  if (journey.stamp == navigator_.stamp() && !has_goal_moved(traveller) &&
      !(may_pass && journey.age >= kRetryAfter) &&
      (is_in_mob || length(traveller.feet() - journey.end) <= kLeastShove * traveller.profile.radius))
    return;
  journey.blocked.clear();
  traveller.want_path(false);
}

// Asks for another path if this one may no longer be the best.
void Wayfinder::review(const Traveller& traveller, const std::optional<NavPlace>& here) const {
  constexpr double kClearOfStall = 16;  // radii
  Journey& journey = traveller.journey();
  if (journey.goal != traveller.own_goal().box.low && here &&
      try_straight_path(traveller, *here, navigator_.stamp()))
    return;
  const bool is_back_on_mesh = journey.cause == THRONG_CAUSE_OFF_MESH && here;
  if (has_goal_moved(traveller) || is_back_on_mesh) traveller.want_path(true);
  if (journey.stamp != navigator_.stamp() && journey.age >= kReviewAfter) traveller.want_path(false);
  // Others may keep it from the end of a path that falls short, where it would have found out.
  if (journey.cause != THRONG_CAUSE_BLOCKED && !traveller.is_chasing()) {
    if (traveller.steering.way_left[traveller.row] > kClearOfStall * traveller.profile.radius)
      journey.age = min(journey.age, kReviewAfter);
    if (journey.age >= kRetryAfter && journey.cause != THRONG_CAUSE_OFF_MESH)
      traveller.lose_way(static_cast<throng_cause>(journey.cause));
  }
  std::uint8_t& cause = traveller.steering.cause[traveller.row];
  if (cause == THRONG_CAUSE_BLOCKED && journey.blocked.empty() && journey.corners.size() > 2 &&
      journey.corners.back().rest + kClearOfStall * traveller.profile.radius <
          length(journey.corners.front().point - journey.stalled_at))
    cause = THRONG_CAUSE_NONE;
}

void Wayfinder::choose_corner(const Traveller& traveller, const std::optional<NavPlace>& here,
                              float seconds) {
  constexpr int kMostShortcuts = 4;

  constexpr float kBesideLeap = 1.6F;             // radii
  constexpr double kAtCorner = 3, kAtEnd = 0.25;  // cm
  Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  Journey& journey = traveller.journey();
  Corners& corners = journey.corners;
  const Vec3f velocity = traveller.block.velocity[row];
  const auto to_corner = [&] { return flat(narrow(corners.back().point - traveller.feet())); };
  const auto is_at_corner = [&] { return length(to_corner()) < corner_reach(velocity, seconds); };
  // It turns early only where it can see the next, or it might never get round a hairpin.
  const auto has_turned = [&] {
    const bool is_current = corners.back().point == steering.corner[row] && steering.leg[row] != Vec3f{};
    if (length(to_corner()) < kAtCorner || (is_current && dot(to_corner(), steering.leg[row]) <= 0))
      return true;
    return is_at_corner() && (!here || corners.back().is_direct || corners.end()[-2].is_direct ||
                              can_walk_to(traveller.mesh, *here, corners.end()[-2].point));
  };
  const auto skip_turned_corners = [&] {
    while (may_skip_corner(corners) && has_turned()) corners.pop_back();
  };

  const std::size_t before = corners.size();
  skip_turned_corners();
  if (here) {
    for (int i = 0;
         i < kMostShortcuts && journey.blocked.empty() && try_shortcut(traveller.mesh, *here, corners); ++i) {
    }
    aim_at_nearest_part(traveller, *here);
    // One that has just cut a corner cannot see the next yet.
    if (corners.size() == before && !mend_path(traveller.mesh, *here, journey.blocked, scratch_, corners))
      traveller.want_path(true);
    skip_turned_corners();
  }
  // Others, or its own avoiding of the brink, may keep it off the very spot.
  const bool is_crowded_out = length(to_corner()) < kBesideLeap * traveller.profile.radius &&
                              traveller.profile.def.collide_characters &&
                              corners.back().point == steering.corner[row] &&
                              length(flat(velocity)) < traveller.profile.def.walk_speed / 8;
  if (corners.size() > 1 && !may_skip_corner(corners) && (is_at_corner() || is_crowded_out)) {
    if (traveller.profile.def.collide_characters && planner_.jumps().is_taken(corners.end()[-2].point)) {
      steering.way_left[row] = corners.back().rest;
      steering.hindrance[row] |= kMetSomeone;
      return traveller.head_for(corners.back().point, true);
    }
    return begin_leap(traveller);
  }
  if (length(to_corner()) < kAtEnd && steering.planning[row] == 0 && !journey.is_on_field &&
      !traveller.has_arrived())
    return traveller.give_up(static_cast<throng_cause>(journey.cause));

  // Its leg stays, so that it can tell when it has passed a corner that it is near.
  if (corners.back().point != steering.corner[row] || !is_at_corner())
    traveller.head_for(corners.back().point,
                       !may_skip_corner(corners) && !(journey.is_on_field && corners.size() == 1));
  steering.way_left[row] = length(to_corner()) + corners.back().rest;
}

void Wayfinder::note_hindrances(const Block& block, const OwnMoves& moves, Steering& steering) const {
  RowSet rows = thinkers_;
  (rows |= moves.met_wall).for_each([&](std::size_t row) {
    steering.hindrance[row] |= hindrance_of(block, row, moves);
  });
}

}  // namespace throng::engine
