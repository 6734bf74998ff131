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

bool has_sound_choices(Seat seat) {
  return static_cast<std::size_t>(std::max(seat[&Block::mode], seat[&Block::reported_mode])) < kModeCount &&
         seat[&Block::placement] <= Placement::kPinned && seat[&Block::request_kind] <= Request::kFullSpeed &&
         seat[&Block::floor].footing <= Footing::kCradle &&
         std::max(seat[&Block::gait], seat[&Block::gait_wanted]) < kGaitCount &&
         std::max(seat[&Block::rotation], seat[&Block::rotation_wanted]) <= THRONG_ROTATE_TO_LOOK &&
         (seat[&Block::crouched] | seat[&Block::crouch_down] | seat[&Block::jump_down] |
          seat[&Block::jump_was_down] | seat[&Block::reported_stuck] | seat[&Block::aiming] |
          seat[&Block::first_person]) <= 1;
}

bool has_sound_numbers(Seat seat) {
  constexpr double kMostAcceleration = 2e9;
  constexpr double kLongestHold = 1001;
  const Profile& profile = *seat[&Block::profile];
  const Floor& floor = seat[&Block::floor];
  return within(kOutermost, seat[&Block::feet], seat[&Block::previous_feet], floor.point) &&
         within(kFastest, seat[&Block::velocity], seat[&Block::request]) &&
         within(kMostAcceleration, seat[&Block::acceleration]) &&
         within(kMostAdded * THRONG_MAX_INPUT, seat[&Block::input]) &&
         within(kHalfTurn, seat[&Block::yaw], seat[&Block::previous_yaw], seat[&Block::control_yaw]) &&
         within(kLongestHold, seat[&Block::jump_hold_left]) &&
         is_between(seat[&Block::walk_speed], 0, THRONG_MAX_SPEED) &&
         is_between(seat[&Block::half_height], profile.radius, profile.def.half_height) &&
         length_squared(floor.normal) < kUnit &&
         (seat[&Block::mode] != Mode::kWalking || floor.normal.z > 0.01F);
}

bool names_known_bodies(const World& world, Seat seat) {
  const auto is_base = [&](std::uint32_t id) {
    return id == 0 || (collision::is_moving_body(id) && id < world.surroundings().moving().end_id());
  };
  const std::uint32_t floor = seat[&Block::floor].body;
  const Ride& ride = seat[&Block::ride];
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
bool is_sound(const LocomotionTable& table, std::size_t lane) {
  using T = LocomotionTable;
  constexpr double kLastChoice = 7;
  const std::array choices{&T::right_leads, &T::ragdoll_wanted, &T::chest_is_up, &T::has_pelvis,
                           &T::mode,        &T::previous_mode,  &T::state,       &T::backwards,
                           &T::pivot,       &T::idle_pose,      &T::ragdoll,     &T::takes_snapshot};
  const auto is_choice = [&](auto column) {
    const float value = (table.*column)[lane];
    return is_between(value, 0, kLastChoice) && value == std::floor(value);
  };
  bool holds = std::ranges::all_of(choices, is_choice) &&
               within(kHalfTurn, table.control_pitch[lane], table.direction[lane], table.last_heading[lane]);
  T::for_each_state_column([&](const auto& column) { holds = holds && within(kOutermost, column[lane]); },
                           table);
  return holds;
}

bool is_sound(const FootTable& table, std::size_t lane) {
  bool holds = table.shrink[lane] >= 0;
  for (const FootTable::Foot& foot : table.feet)
    holds = holds && within(THRONG_MAX_SIZE, foot.x[lane], foot.y[lane]);
  FootTable::for_each_state_column(
      [&](const auto& column) { holds = holds && within(kOutermost, column[lane]); }, table);
  return holds;
}

}  // namespace

bool is_sound(const World& world, Seat seat) {
  const Block& block = *seat.block;
  return has_sound_choices(seat) && has_sound_numbers(seat) && names_known_bodies(world, seat) &&
         is_sound(seat[&Block::ride]) && (!seat[&Block::extras] || is_sound(*seat[&Block::extras])) &&
         (block.steering ? is_sound(world, seat.steering()) : seat[&Block::mode] != Mode::kNavWalking) &&
         (seat[&Block::has_foot_ik] == 0 || is_sound(*block.feet_ik, seat.lane)) &&
         (seat[&Block::has_locomotion] == 0 || is_sound(*block.locomotion, seat.lane));
}

}  // namespace throng::engine
