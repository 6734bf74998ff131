#include "engine/steering/stalling.h"

#include "engine/navigation/path.h"

namespace throng::engine {
namespace {

constexpr float kStallTime = 0.45F;  // s

bool is_behind_someone(const Constraints* constraints, std::size_t row, const Vec3f& leg) {
  constexpr float kTouching = 2;  // cm
  for (std::size_t i = 0; constraints != nullptr && i < constraints->count[row]; ++i) {
    const Constraints::Plane& plane = constraints->planes[i];
    if (plane.room[row] < kTouching && dot(plane.toward[row], leg) > 0) return true;
  }
  return false;
}

// Of the first `count` that its path crosses, the middle of the one whose farther end is nearest to `spot`.
std::optional<Vec3d> portal_near(const Traveller& traveller, NavPlace from, const Vec3d& spot, int count) {
  const Corners& corners = traveller.journey().corners;
  std::optional<Vec3d> best;
  float least = HUGE_VALF;
  for (auto corner = corners.rbegin();
       count > 0 && corner != corners.rend() && corner->travel == THRONG_TRAVEL_WALK;) {
    const RayEnd end = cast_ray(traveller.mesh, from, corner->point, Passes::kAll, 0);
    const Link* link = end.first_link;
    if (link == nullptr) {
      from = end.place;
      ++corner;
      continue;
    }
    const Vec2f local = from.tile->to_local(spot);
    if (const float distance = max(length(link->left - local), length(link->right - local));
        distance < least) {
      least = distance;
      best = traveller.mesh.place_on(*from.tile, from.polygon, (link->left + link->right) * 0.5F).point;
    }
    from = {link->tile, link->polygon, end.place.point};
    --count;
  }
  return best;
}

}  // namespace

std::uint8_t hindrance_of(const Block& block, std::size_t row, const OwnMoves& moves) {
  constexpr float kNearWall = 10;  // cm

  const Steering& steering = *block.steering;
  const Vec3f leg = steering.leg[row];
  if (leg == Vec3f{}) return 0;
  if (is_behind_someone(moves.constraints, row, leg)) return kMetSomeone;
  // An avoider stops short of a wall, and a nav walker meets none.
  const bool is_at_wall = moves.met_wall.has(row) || block.mode[row] == Mode::kNavWalking ||
                          (dot(steering.wall[row], leg) < 0 && steering.wall_gap[row] < kNearWall);
  return is_at_wall ? kMetLevel : 0;
}

bool has_stalled(const Traveller& traveller, float since) {
  constexpr float kLeastGain = 0.04F;  // s at its speed
  constexpr float kSetBack = 8;        // radii; only a shove or a new path costs it this much
  Journey& journey = traveller.journey();
  std::uint8_t met = std::exchange(traveller.steering.hindrance[traveller.row], 0);
  if ((met & kMetStander) != 0) met = kMetLevel;
  const float own_speed = traveller.block.walk_speed[traveller.row];
  const float gain = min(kLeastGain * (own_speed > 0 ? own_speed : traveller.profile.def.walk_speed),
                         traveller.profile.radius / 4);
  const float way =
      length(flat(narrow(journey.corners.back().point - traveller.feet()))) + journey.corners.back().rest;
  // Running to and fro is no better. An avoider may have its reasons.
  const bool is_running =
      !traveller.profile.steers() &&
      length(flat(traveller.block.velocity[traveller.row])) > traveller.profile.def.walk_speed / 4;
  if ((met & kMetSomeone) != 0 || journey.least_way == 0 || way < journey.least_way - gain ||
      way > journey.least_way + kSetBack * traveller.profile.radius) {
    journey.least_way = max(way, kTiny);
    journey.stall_time = 0;
  } else if (met == kMetLevel || is_running) {
    journey.stall_time += since;
  }
  if (journey.stall_time < kStallTime) return false;
  journey.least_way = 0;
  return true;
}

bool has_field_stalled(const Traveller& traveller, float since) {
  const std::uint8_t met = traveller.steering.hindrance[traveller.row];
  const float speed = dot(traveller.block.velocity[traveller.row], traveller.steering.leg[traveller.row]);
  const bool is_held =
      (met == kMetLevel || (met & kMetStander) != 0) && speed < traveller.profile.def.walk_speed / 16;
  float& stall_time = traveller.journey().stall_time;
  stall_time = is_held ? stall_time + since : 0;
  return stall_time >= 2 * kStallTime;
}

void take_as_blocked(const Traveller& traveller, const Vec3d& spot) {
  Journey& journey = traveller.journey();
  if (journey.blocked.size() == Journey::kMostBlocked) return traveller.give_up(THRONG_CAUSE_BLOCKED);
  journey.blocked.push_back(spot);
  journey.corners.clear();
  traveller.steering.halt(traveller.row);
  traveller.steering.planning[traveller.row] = kWantsPath | kIsUrgent;
}

void get_round_stall(const Traveller& traveller, const std::optional<NavPlace>& here, bool by_stander) {
  constexpr std::array kSidesteps{1.0, -2.0, 4.0, -6.0};  // radii
  constexpr double kSameSpot = 8;                         // radii
  Journey& journey = traveller.journey();
  Corners& corners = journey.corners;
  const double radius = traveller.profile.radius;
  const bool is_at_end = corners.size() == 1 &&
                         (corners[0].is_direct || length(flat(corners[0].point - traveller.feet())) < radius);
  // The mesh may reach a little farther than the capsule can.
  const bool is_off_end =
      is_at_end && corners[0].is_direct && journey.cause == THRONG_CAUSE_BLOCKED && journey.blocked.empty();
  if (!here || is_at_end)
    return traveller.give_up(is_off_end ? THRONG_CAUSE_NO_GROUND : static_cast<throng_cause>(journey.cause));
  if (corners.back().is_direct) corners.pop_back();
  if (length(traveller.feet() - journey.stalled_at) > kSameSpot * radius) {
    journey.stalled_at = traveller.feet();
    journey.sidesteps = 0;
  }
  const Vec3d ahead = unit(flat(corners.back().point - here->point));
  while (journey.sidesteps < kSidesteps.size()) {
    const Vec3d aside =
        from_above(ahead).to_the_right().level() * kSidesteps[journey.sidesteps++] - ahead * 0.5;
    const Vec3d point =
        slide(traveller.mesh, *here, narrowed(from_above(aside * radius)), Passes::kOpen).point;
    if (length(flat(point - here->point)) < 0.75 * radius) continue;
    corners.push_back({point, 0, 0, THRONG_TRAVEL_WALK, true});
    measure(corners);
    return;
  }
  // One who stands in a doorway stops it well short of the portal that matters.
  constexpr int kPortalsAhead = 8;
  const std::optional<Vec3d> portal =
      portal_near(traveller, *here, here->point + ahead * (2 * radius), by_stander ? kPortalsAhead : 1);
  if (portal) return take_as_blocked(traveller, *portal);
  traveller.give_up(THRONG_CAUSE_BLOCKED);
}

}  // namespace throng::engine
