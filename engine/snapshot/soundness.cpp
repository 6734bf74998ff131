#include "engine/snapshot/soundness.h"

#include <algorithm>

#include "engine/snapshot/archive.h"

namespace throng::engine {
namespace {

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
THRONG_INLINE bool are_within(double most, const Values&... values) {
  Largest largest;
  largest(values...);
  return largest.size <= most;
}

bool is_between(double value, double least, double most) { return value >= least && value <= most; }

bool has_sound_footing(CharacterRef ref) {
  const Floor& floor = ref[&Block::floor];
  return are_within(kPlace.most, floor.point) && floor.footing <= Footing::kCradle &&
         length_squared(floor.normal) < kUnit.most &&
         (ref[&Block::mode] != Mode::kWalking || floor.normal.z > 0.01F) &&
         (ref[&Block::mode] != Mode::kNavWalking || ref.block->steering);
}

bool names_known_bodies(const World& world, CharacterRef ref) {
  const auto is_base = [&](std::uint32_t id) {
    return id == 0 || (collision::is_moving_body(id) && id < world.surroundings().moving().end_id());
  };
  const std::uint32_t floor = ref[&Block::floor].body;
  return (!collision::is_moving_body(floor) || is_base(floor)) && is_base(ref.get(&Ride::base)) &&
         is_base(ref.get(&Ride::crusher));
}

bool is_sound(const Motion& motion) {
  return motion.kind <= THRONG_MOTION_JUMP_ARC && motion.finish <= THRONG_FINISH_CAP &&
         motion.curve_keys <= THRONG_MAX_CURVE_KEYS &&
         are_within(THRONG_MAX_DURATION, motion.duration, motion.curve_times) &&
         (!motion.follows_path() || motion.duration >= THRONG_MIN_DURATION) &&
         are_within(THRONG_MAX_CURVE_VALUE, motion.curve_values) &&
         are_within(kSpeed.most, motion.velocity, motion.strength, motion.height, motion.yaw_rate,
                    motion.finish_velocity) &&
         is_between(motion.finish_speed, 0, THRONG_MAX_SPEED) &&
         is_between(motion.radius, Motion::kLeastRadius, kPlace.most) &&
         are_within(kPlace.most, motion.target, motion.start) && motion.elapsed >= 0;
}

bool is_sound(const Extras& extras) {
  const Orders& orders = extras.orders;
  return are_within(kMostAdded * THRONG_MAX_FORCE, orders.force, orders.impulse) &&
         are_within(kMostAdded * THRONG_MAX_SPEED, orders.velocity_change, orders.launch) &&
         are_within(kSpeed.most, orders.velocity, orders.root_translation, extras.own_velocity,
                    extras.last_velocity) &&
         are_within(kAngle.most, orders.root_yaw) &&
         is_between(extras.knock_back_left, 0, THRONG_MAX_DURATION) &&
         is_between(extras.knock_back_braking, 0, kSpeed.most / THRONG_MIN_DURATION) &&
         extras.motions.size() <= THRONG_MAX_MOTIONS &&
         std::ranges::all_of(extras.motions, [](const Motion& motion) { return is_sound(motion); });
}

bool has_sound_journey(CharacterRef ref) {
  const Journey* journey = ref.block->steering ? ref[&Steering::journey].get() : nullptr;
  if (journey == nullptr) return ref.get(&Steering::travel) == THRONG_TRAVEL_WALK;
  const auto is_sound_corner = [&](const Corner& corner) {
    return are_within(kPlace.most, corner.point) && are_within(kSum.most, corner.rest) &&
           corner.travel <= THRONG_TRAVEL_LADDER;
  };
  return std::ranges::all_of(journey->corners, is_sound_corner) && journey->cause <= THRONG_CAUSE_GONE &&
         std::ranges::all_of(journey->blocked,
                             [](const Vec3d& spot) { return are_within(kPlace.most, spot); }) &&
         journey->blocked.size() <= Journey::kMostBlocked && journey->effort < std::uint64_t{1} << 48 &&
         are_within(kPlace.most, journey->end, journey->goal, journey->search_start, journey->search_goal,
                    journey->to_mob, journey->stalled_at, journey->takeoff) &&
         is_between(journey->speed, 0, THRONG_MAX_SPEED) &&
         are_within(THRONG_MAX_DELAY, journey->age, journey->time_left, journey->stall_time,
                    journey->stuck_time, journey->shuns_field);
}

}  // namespace

bool is_sound(const World& world, CharacterRef ref) {
  return has_sound_footing(ref) && names_known_bodies(world, ref) &&
         ref.get(&Steering::route) == world.navigator().living(ref.get(&Steering::route)) &&
         has_sound_journey(ref) && (!ref[&Block::extras] || is_sound(*ref[&Block::extras]));
}

}  // namespace throng::engine
