#include "engine/movement/motion_sources.h"

#include "engine/movement/kernels.h"

namespace throng::engine {
namespace {

float curve_at(const Motion& motion, double time, float without_curve) {
  if (motion.curve_keys == 0) return without_curve;
  const auto& times = motion.curve_times;
  const auto& values = motion.curve_values;
  if (time <= times[0]) return values[0];
  for (std::size_t key = 1; key < motion.curve_keys; ++key) {
    if (time >= times[key]) continue;
    const auto share = static_cast<float>((time - times[key - 1]) / (double{times[key]} - times[key - 1]));
    return values[key - 1] + (values[key] - values[key - 1]) * share;
  }
  return values[motion.curve_keys - 1U];
}

// Of this tick, the share for which the source lasts.
float active_share(const Motion& motion, float seconds) {
  return motion.duration < 0
             ? 1
             : static_cast<float>(clamp((motion.duration - motion.elapsed) / seconds, 0.0, 1.0));
}

Vec3f pushing_velocity(const Motion& motion, const Vec3d& feet, float seconds) {
  const float share = active_share(motion, seconds);
  const double middle = motion.elapsed + share * seconds / 2;
  const float scale = share * curve_at(motion, motion.duration > 0 ? middle / motion.duration : middle, 1);
  if (motion.kind == THRONG_MOTION_CONSTANT) return motion.velocity * scale;
  const Vec3f away = narrow(feet - motion.target);
  return unit(away) * (motion.strength * max(1 - length(away) / motion.radius, 0.0F) * scale);
}

Vec3f path_velocity(const Motion& motion, const Vec3d& feet, float seconds) {
  const double time = min((motion.elapsed + seconds) / motion.duration, 1.0);
  const double share = motion.curve_keys == 0 ? time : curve_at(motion, time, 0);
  Vec3d place = motion.start + (motion.target - motion.start) * share;
  if (motion.kind == THRONG_MOTION_JUMP_ARC) place.z += 4 * motion.height * share * (1 - share);
  return narrow((place - feet) * (1.0 / seconds));
}

}  // namespace

SourceVelocities advance_sources(std::span<Motion> motions, const Vec3d& feet, float seconds) {
  SourceVelocities result;
  std::int32_t priority = 0;
  float override_yaw_change = 0;
  for (Motion& motion : motions) {
    if (!motion.has_started) motion.start = feet;
    motion.has_started = true;
    const Vec3f velocity = motion.follows_path() ? path_velocity(motion, feet, seconds)
                                                 : pushing_velocity(motion, feet, seconds);
    const float yaw_change = motion.yaw_rate * seconds * active_share(motion, seconds);
    if (motion.additive) {
      result.additive = result.additive.value_or(Vec3f{}) + (motion.ignores_z ? flat(velocity) : velocity);
      result.yaw_change += yaw_change;
    } else if (!result.override || motion.priority > priority) {
      result.override = velocity;
      result.override_ignores_z = motion.ignores_z;
      priority = motion.priority;
      override_yaw_change = yaw_change;
    }
    motion.elapsed += seconds;
  }
  result.yaw_change += override_yaw_change;
  return result;
}

bool has_expired(const Motion& motion) {
  return motion.is_stopped || (motion.duration >= 0 && motion.elapsed > motion.duration - kLeastTime);
}

Vec3f velocity_after(const Motion& expired, const Vec3f& velocity) {
  if (expired.finish == THRONG_FINISH_KEEP) return velocity;
  const Vec3f kept = expired.ignores_z ? kUp * velocity.z : Vec3f{};
  const Vec3f set = expired.ignores_z ? flat(expired.finish_velocity) : expired.finish_velocity;
  return kept + (expired.finish == THRONG_FINISH_SET ? set : cap(velocity - kept, expired.finish_speed));
}

}  // namespace throng::engine
