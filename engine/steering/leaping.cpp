#include "engine/steering/leaping.h"

#include "engine/navigation/path.h"
#include "engine/state/character.h"
#include "engine/steering/stalling.h"

namespace throng::engine {
namespace {

constexpr float kLeapSlack = 3;     // s beyond what a leap should take
constexpr float kStepOffSpeed = 5;  // radii a second

float pull_on(const Profile& profile) { return -profile.gravity.z * profile.gravity.scale; }

// Until it falls to `rise` cm above where it is, or 0 if it never will.
float flight_time(float upward, float rise, float pull) {
  const float squared = square(upward) - 2 * pull * rise;
  return squared < 0 || pull <= 0 ? 0 : max((upward + sqrt(squared)) / pull, 0.0F);
}

void request(Intent& intent, std::size_t row, const Vec3f& velocity) {
  intent.request.set(row, velocity);
  intent.request_kind[row] = Request::kVelocity;
}

void end_leap(const Traveller& traveller, CharacterRef ref) {
  if (traveller.journey().was_nav_walking && ref[&Block::mode] == Mode::kWalking)
    ref[&Block::mode] = Mode::kNavWalking;
  traveller.steering.travel[ref.row] = THRONG_TRAVEL_WALK;
  traveller.steering.halt(ref.row);
  traveller.steering.plan_left[ref.row] = 0;
  if (!traveller.steering.has_goal(ref.row)) traveller.steering.set_goal(ref.row, 0);
}

// Someone may have been in its way, and not the level.
void fail_leap(const Traveller& traveller, const Vec3d& end) {
  constexpr int kMostTries = 4;
  Journey& journey = traveller.journey();
  if (!traveller.profile.def.collide_characters || ++journey.failed_leaps >= kMostTries) {
    journey.failed_leaps = 0;
    return take_as_blocked(traveller, (journey.takeoff + end) * 0.5);
  }
  journey.corners.clear();
  traveller.want_path(true);
}

// The arc tops the higher end by a quarter of its length.
void take_off(const Traveller& traveller, CharacterRef ref, const Vec3f& way) {
  const float pull = pull_on(traveller.profile);
  const float apex = max(way.z, 0.0F) + max(length(flat(way)) / 4, traveller.profile.radius);
  const float upward = min(sqrt(2 * pull * apex), float{THRONG_MAX_SPEED});
  const float time = max(flight_time(upward, way.z, pull), kLeastTime);
  traveller.journey().speed =
      min(2 * length(flat(way)) / time + traveller.profile.radius, float{THRONG_MAX_SPEED});
  traveller.journey().time_left = min(time + kLeapSlack, float{THRONG_MAX_DELAY});
  leave_ground(ref, Mode::kFalling);
  ref.set(&Block::velocity, kUp * upward);
}

bool stands_here(const Traveller& traveller) {
  return traveller.mesh.nearest(traveller.feet(), traveller.profile.radius, true).has_value();
}

bool is_across(const Traveller& traveller, const Vec3d& end) {
  const std::optional<NavPlace> here = traveller.locate();
  return here && can_walk_to(traveller.mesh, *here, end);
}

// Up and then across, or across and then down.
void climb(const Traveller& traveller, CharacterRef ref, const Vec3f& way, float seconds, Intent& intent) {
  constexpr float kThere = 1;  // cm
  const Journey& journey = traveller.journey();
  const Vec3f over = way + kUp * (traveller.profile.band.most_hover + 2 * kThere);
  const bool goes_up = traveller.steering.corner.z[ref.row] > journey.takeoff.z;
  Vec3f move = over;
  if (goes_up && over.z > kThere)
    move = cap(flat(narrow(journey.takeoff - traveller.feet())), over.z) + kUp * over.z;
  if (!goes_up && length(flat(over)) > kThere) move = flat(over);
  // Another may have the very spot.
  const float radius = traveller.profile.radius;
  const bool is_held = journey.has_flown && length(ref[&Block::velocity]) < journey.speed / 4 &&
                       length(flat(over)) < 2.5F * radius;
  if (!goes_up && (is_held || traveller.feet().z < journey.takeoff.z)) move = over;
  // It drops the last of the way, since the floor may be a little higher than the mesh.
  if ((length(flat(over)) <= kThere || (is_held && stands_here(traveller))) && over.z <= kThere &&
      over.z > -radius / 2 && journey.has_flown) {
    leave_ground(ref, Mode::kFalling);
    ref.set(&Block::velocity, {});
    return;
  }
  leave_ground(ref, Mode::kFlying);
  ref.set(&Block::velocity, cap(move * (1 / seconds), journey.speed));
  request(intent, ref.row, ref[&Block::velocity]);
}

}  // namespace

void begin_leap(const Traveller& traveller) {
  Journey& journey = traveller.journey();
  const Markup& markup = traveller.mesh.markup();
  const Corner end = journey.corners.end()[-2];
  journey.takeoff = journey.corners.back().point;
  journey.corners.resize(journey.corners.size() - 2);
  if (end.travel != THRONG_TRAVEL_DROP && !markup.has_link(end.link)) {
    journey.corners.clear();
    traveller.steering.halt(traveller.row);
    return traveller.want_path(true);
  }
  // With nothing to pull it down, a jump is a glide.
  const bool glides = end.travel != THRONG_TRAVEL_DROP && pull_on(traveller.profile) <= 0;
  const Vec3f way = narrow(end.point - traveller.feet());
  journey.speed = end.travel == THRONG_TRAVEL_DROP ? kStepOffSpeed * traveller.profile.radius
                                                   : markup.link(end.link).climb_speed;
  journey.time_left =
      min(2 * (length(flat(way)) + abs(way.z)) / journey.speed + kLeapSlack, float{THRONG_MAX_DELAY});
  journey.has_flown = false;
  journey.was_nav_walking = traveller.block.mode[traveller.row] == Mode::kNavWalking;
  traveller.steering.travel[traveller.row] = glides ? std::uint8_t{THRONG_TRAVEL_LADDER} : end.travel;
  traveller.head_for(end.point, true);
}

void leap_on(const Traveller& traveller, CharacterRef ref, float seconds, Intent& intent) {
  Journey& journey = traveller.journey();
  const std::uint8_t travel = ref[&Steering::travel];
  const Vec3d end = ref[&Steering::corner];
  const Vec3f way = narrow(end - traveller.feet());
  Mode& mode = ref[&Block::mode];
  journey.has_flown = journey.has_flown || !is_grounded(mode);
  const bool is_climbing = travel == THRONG_TRAVEL_LADDER && mode == Mode::kFlying;
  const bool has_stepped_down =
      travel == THRONG_TRAVEL_DROP && length(flat(way)) < 1 && way.z > -traveller.mesh.height_slack();
  if (!is_grounded(mode) && mode != Mode::kFalling && !is_climbing) return end_leap(traveller, ref);
  const bool has_landed = is_grounded(mode) && (journey.has_flown || has_stepped_down);
  if (has_landed && is_across(traveller, end)) {
    journey.failed_leaps = 0;
    return end_leap(traveller, ref);
  }
  if (has_landed || (journey.time_left -= seconds) < 0) {
    if (is_climbing) leave_ground(ref, Mode::kFalling);
    if (traveller.steering.has_goal(ref.row)) fail_leap(traveller, end);
    return end_leap(traveller, ref);
  }
  if (travel == THRONG_TRAVEL_LADDER) {
    if (mode != Mode::kFalling) climb(traveller, ref, way, seconds, intent);
    return;
  }
  if (is_grounded(mode) && travel == THRONG_TRAVEL_DROP) {
    if (mode == Mode::kNavWalking) {
      mode = Mode::kWalking;
      ref[&Block::floor] = {traveller.feet(), kUp, Footing::kFirm, 0};  // it has none until its first stride
      disturb(ref);
    }
    intent.keeps_off_ledges.remove(ref.row);
    return request(intent, ref.row, cap(flat(way) * (1 / seconds), journey.speed));
  }
  if (is_grounded(mode)) {
    take_off(traveller, ref, way);
    journey.has_flown = true;
  }
  const float upward = ref[&Block::velocity].z;
  const float time = max(flight_time(upward, way.z, pull_on(traveller.profile)), seconds);
  // One who has been held back for too long comes down where it took off.
  const Vec3f back = flat(narrow(journey.takeoff - traveller.feet()));
  const bool turns_back = travel == THRONG_TRAVEL_JUMP && length(flat(way)) > journey.speed * time &&
                          length(back) < length(flat(way));
  ref.set(&Block::velocity, cap((turns_back ? back : flat(way)) * (1 / time), journey.speed) + kUp * upward);
}

}  // namespace throng::engine
