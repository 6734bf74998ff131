#include "engine/snapshot/soundness.h"

#include <algorithm>

#include "engine/snapshot/archive.h"

namespace throng::engine {
namespace {

constexpr double kOutermost = 1.1 * kEdgeOfSpace;
constexpr double kFastest = 8 * THRONG_MAX_SPEED;
constexpr double kLongestMove = kFastest * THRONG_MAX_STEP;
constexpr double kUnit = 1.01;
constexpr double kHalfTurn = 180.01;
// A float stops growing when each addition is this many times smaller.
constexpr double kMostAdded = 0x1p26;

class Largest : public Archive<Largest> {
 public:
  template <class T>
  THRONG_INLINE void number(const T& value) {
    if constexpr (std::is_floating_point_v<T>) size = max(size, double{abs(value)});
  }

  double size = 0;
};

// Every real number in the values.
template <class... Values>
THRONG_INLINE bool within(double most, const Values&... values) {
  Largest largest;
  largest(values...);
  return largest.size <= most;
}

bool is_between(double value, double least, double most) { return value >= least && value <= most; }

bool has_sound_choices(CharacterRef ref) {
  return static_cast<std::size_t>(std::max(ref[&Block::mode], ref[&Block::reported_mode])) < kModeCount &&
         ref[&Block::placement] <= Placement::kPinned && ref[&Block::request_kind] <= Request::kFullSpeed &&
         ref[&Block::floor].footing <= Footing::kCradle &&
         std::max(ref[&Block::gait], ref[&Block::gait_wanted]) < kGaitCount &&
         std::max(ref[&Block::rotation], ref[&Block::rotation_wanted]) <= THRONG_ROTATE_TO_LOOK &&
         (ref[&Block::crouched] | ref[&Block::crouch_down] | ref[&Block::jump_down] |
          ref[&Block::jump_was_down] | ref[&Block::reported_stuck] | ref[&Block::aiming] |
          ref[&Block::first_person]) <= 1;
}

bool has_sound_numbers(CharacterRef ref) {
  constexpr double kMostAcceleration = 2e9;
  constexpr double kLongestHold = 1001;
  const Profile& profile = *ref[&Block::profile];
  const Floor& floor = ref[&Block::floor];
  return within(kOutermost, ref[&Block::feet], ref[&Block::previous_feet], floor.point) &&
         within(kFastest, ref[&Block::velocity], ref[&Block::request]) &&
         within(kMostAcceleration, ref[&Block::acceleration]) &&
         within(kMostAdded * THRONG_MAX_INPUT, ref[&Block::input]) &&
         within(kHalfTurn, ref[&Block::yaw], ref[&Block::previous_yaw], ref[&Block::control_yaw]) &&
         within(kLongestHold, ref[&Block::jump_hold_left]) &&
         is_between(ref[&Block::walk_speed], 0, THRONG_MAX_SPEED) &&
         is_between(ref[&Block::half_height], profile.radius, profile.def.half_height) &&
         length_squared(floor.normal) < kUnit &&
         (ref[&Block::mode] != Mode::kWalking || floor.normal.z > 0.01F);
}

bool names_known_bodies(const World& world, CharacterRef ref) {
  const auto is_base = [&](std::uint32_t id) {
    return id == 0 || (collision::is_moving_body(id) && id < world.surroundings().moving().end_id());
  };
  const std::uint32_t floor = ref[&Block::floor].body;
  const Ride& ride = ref[&Block::ride];
  return (!collision::is_moving_body(floor) || is_base(floor)) && is_base(ride.base) &&
         is_base(ride.crusher) && ride.sees < collision::kFirstMovingBody;
}

bool is_sound(const Ride& ride) {
  return within(kUnit, ride.yaw_remainder) && within(kFastest, ride.inherited) &&
         within(kLongestMove, ride.head_start) && within(4 * kOutermost, ride.outside);
}

bool is_sound(const Motion& motion) {
  return motion.kind <= THRONG_MOTION_JUMP_ARC && motion.finish <= THRONG_FINISH_CAP &&
         motion.curve_keys <= THRONG_MAX_CURVE_KEYS &&
         within(THRONG_MAX_DURATION, motion.duration, motion.curve_times) &&
         (!motion.follows_path() || motion.duration >= THRONG_MIN_DURATION) &&
         within(THRONG_MAX_CURVE_VALUE, motion.curve_values) &&
         within(kFastest, motion.velocity, motion.strength, motion.height, motion.yaw_rate,
                motion.finish_velocity) &&
         is_between(motion.finish_speed, 0, THRONG_MAX_SPEED) &&
         is_between(motion.radius, Motion::kLeastRadius, kOutermost) &&
         within(kOutermost, motion.target, motion.start) && motion.elapsed >= 0;
}

bool is_sound(const Extras& extras) {
  const Orders& orders = extras.orders;
  return within(kMostAdded * THRONG_MAX_FORCE, orders.force, orders.impulse) &&
         within(kMostAdded * THRONG_MAX_SPEED, orders.velocity_change, orders.launch) &&
         within(kFastest, orders.velocity, orders.root_translation, extras.own_velocity,
                extras.last_velocity) &&
         within(kHalfTurn, orders.root_yaw) && is_between(extras.knock_back_left, 0, THRONG_MAX_DURATION) &&
         is_between(extras.knock_back_braking, 0, kFastest / THRONG_MIN_DURATION) &&
         extras.motions.size() <= THRONG_MAX_MOTIONS &&
         std::ranges::all_of(extras.motions, [](const Motion& motion) { return is_sound(motion); });
}

bool is_sound(const World& world, const Steering& steering) {
  return steering.route <= world.navigator().route_count() &&
         within(kOutermost, steering.destination, steering.corner) &&
         is_between(steering.start_delay, 0, THRONG_MAX_DELAY) &&
         within(kUnit, steering.leg, steering.wall) && within(2 * kUnit, steering.swerve) &&
         is_between(steering.crowding, -0.01, kUnit) && is_between(steering.sight, 0, 2 * THRONG_MAX_SIZE) &&
         within(kFastest, steering.wish) &&
         within(kMostAdded * kLongestMove, steering.plan_left, steering.way_left, steering.wall_gap,
                steering.look_left, steering.guard_left, steering.grade);
}

// The switches and enumerations among these are read out as bytes.
bool is_sound(const LocomotionTable& table, std::size_t row) {
  using T = LocomotionTable;
  constexpr double kLastChoice = 7;
  const std::array choices{&T::right_leads, &T::ragdoll_wanted, &T::chest_is_up, &T::has_pelvis,
                           &T::mode,        &T::previous_mode,  &T::state,       &T::backwards,
                           &T::pivot,       &T::idle_pose,      &T::ragdoll,     &T::takes_snapshot};
  const auto is_choice = [&](auto column) {
    const float value = (table.*column)[row];
    return is_between(value, 0, kLastChoice) && value == std::floor(value);
  };
  bool holds = std::ranges::all_of(choices, is_choice) &&
               within(kHalfTurn, table.control_pitch[row], table.direction[row], table.last_heading[row]);
  T::for_each_state_column([&](const auto& column) { holds = holds && within(kOutermost, column[row]); },
                           table);
  return holds;
}

bool is_sound(const FootTable& table, std::size_t row) {
  bool holds = table.shrink[row] >= 0;
  for (const FootTable::Foot& foot : table.feet)
    holds = holds && within(THRONG_MAX_SIZE, foot.x[row], foot.y[row]);
  FootTable::for_each_state_column(
      [&](const auto& column) { holds = holds && within(kOutermost, column[row]); }, table);
  return holds;
}

}  // namespace

bool is_sound(const World& world, CharacterRef ref) {
  const Block& block = *ref.block;
  return has_sound_choices(ref) && has_sound_numbers(ref) && names_known_bodies(world, ref) &&
         is_sound(ref[&Block::ride]) && (!ref[&Block::extras] || is_sound(*ref[&Block::extras])) &&
         (block.steering ? is_sound(world, ref.steering()) : ref[&Block::mode] != Mode::kNavWalking) &&
         (ref[&Block::has_foot_ik] == 0 || is_sound(*block.feet_ik, ref.row)) &&
         (ref[&Block::has_locomotion] == 0 || is_sound(*block.locomotion, ref.row));
}

}  // namespace throng::engine
