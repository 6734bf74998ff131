#include "engine/steering/stalling.h"

#include "engine/navigation/ray.h"

namespace throng::engine {
namespace {

bool is_behind_someone(const Constraints* constraints, std::size_t row, const Vec3f& leg) {
  constexpr float kTouching = 2;  // cm
  for (std::size_t i = 0; constraints != nullptr && i < constraints->count[row]; ++i) {
    const Constraints::Plane& plane = constraints->planes[i];
    if (plane.room[row] < kTouching && dot(plane.toward[row], leg) > 0) return true;
  }
  return false;
}

}  // namespace

bool is_stopped_by_level(const Block& block, std::size_t row, const OwnMoves& moves, float seconds) {
  constexpr float kLeastPace = 0.04F;  // of its speed
  constexpr float kNearWall = 10;      // cm
  constexpr float kHeldUp = 0.1F;
  const Steering& steering = *block.steering;
  const Vec3f leg = steering.leg[row];
  const float speed = block.walk_speed[row] > 0 ? block.walk_speed[row] : block.profile[row]->def.walk_speed;
  // An avoider stops short of a wall, and a nav walker meets none.
  const bool is_at_wall = moves.met_wall.has(row) || block.mode[row] == Mode::kNavWalking ||
                          (dot(steering.wall[row], leg) < 0 && steering.wall_gap[row] < kNearWall);
  return is_at_wall && leg != Vec3f{} && is_grounded(block.mode[row]) && steering.crowding[row] < kHeldUp &&
         dot(narrow(block.feet[row] - moves.start[row]), leg) < kLeastPace * speed * seconds &&
         !is_behind_someone(moves.constraints, row, leg);
}

void take_as_blocked(const Traveller& traveller, const Vec3d& spot) {
  Journey& journey = traveller.journey();
  if (journey.blocked.size() == Journey::kMostBlocked) return traveller.give_up(THRONG_CAUSE_BLOCKED);
  journey.blocked.push_back(spot);
  journey.corners.clear();
  traveller.steering.halt(traveller.row);
  traveller.steering.planning[traveller.row] = kWantsPath | kIsUrgent;
}

void get_round_stall(const Traveller& traveller, const std::optional<NavPlace>& here) {
  constexpr std::array kSidesteps{1.0, -2.0, 4.0, -6.0};  // radii
  constexpr double kSameSpot = 8;                         // radii
  Journey& journey = traveller.journey();
  Corners& corners = journey.corners;
  const double radius = traveller.profile.radius;
  const bool is_at_end = corners.size() == 1 &&
                         (corners[0].is_direct || length(flat(corners[0].point - traveller.feet())) < radius);
  if (!here || is_at_end) return traveller.give_up(static_cast<throng_cause>(journey.cause));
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
    corners.push_back({point, corners.back().rest, 0, THRONG_TRAVEL_WALK, true});
    return;
  }
  journey.sidesteps = 0;
  const Link* link =
      cast_ray(traveller.mesh, *here, corners.back().point + ahead, Passes::kAll, 1).first_link;
  if (link == nullptr) return traveller.give_up(THRONG_CAUSE_BLOCKED);
  take_as_blocked(
      traveller,
      traveller.mesh.place_on(*here->tile, here->polygon, (link->left + link->right) * 0.5F).point);
}

}  // namespace throng::engine
