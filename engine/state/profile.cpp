#include "engine/state/profile.h"

#include <cmath>

#include "simd/angles.h"

namespace throng::engine {
namespace {

constexpr float kShortestBrakeSubstep = 1.0F / 75;
constexpr float kLongestBrakeSubstep = 1.0F / 20;

// A contact this near the capsule's full radius (cm) is beside it, not under it.
constexpr float kRimWidth = 0.15F;
constexpr float kLeastPerchRadius = 0.11F;

// With walkable_z at 1, rounding must not make level ground too steep. At 0, a wall would be an endless ramp.
constexpr float kLevelZ = 0.999999F;
constexpr float kSteepestZ = 0.05F;

constexpr float kHoverSlack = 0.25F;

float as_float(bool on) { return on ? 1.0F : 0.0F; }

ModeQuad mode_quad(const throng_profile_def& def, float speed_limit, float friction, float braking) {
  const float braking_friction = def.separate_brake_friction ? def.brake_friction : friction;
  return {speed_limit, friction, max(braking, 0.0F),
          max(def.brake_factor, 0.0F) * max(braking_friction, 0.0F)};
}

void fill_mode_quads(ModeQuad (&quads)[kModeCount], const throng_profile_def& def, float ground_speed,
                     float air_speed) {
  const auto quad = [&](Mode mode) -> ModeQuad& { return quads[static_cast<std::size_t>(mode)]; };
  quad(Mode::kNone) = quad(Mode::kCustom) = {};
  quad(Mode::kWalking) = quad(Mode::kNavWalking) =
      mode_quad(def, ground_speed, def.ground_friction, def.brake_walk);
  quad(Mode::kFalling) = mode_quad(def, air_speed, def.air_friction, def.brake_fall);
  quad(Mode::kSwimming) = mode_quad(def, def.swim_speed, 0, def.brake_swim);
  quad(Mode::kFlying) = mode_quad(def, def.fly_speed, 0, def.brake_fly);
}

}  // namespace

Profile::Profile(const throng_profile_def& parameters, std::uint32_t profile_number)
    : def(parameters), number(profile_number) {
  const float standing[kGaitCount] = {def.walk_speed, def.gait_walk_speed, def.gait_run_speed,
                                      def.gait_sprint_speed};
  for (std::size_t gait = 0; gait < kGaitCount; ++gait) {
    fill_mode_quads(modes[gait][0], def, standing[gait], standing[gait]);
    fill_mode_quads(modes[gait][1], def, gait == THRONG_GAIT_NONE ? def.crouch_speed : def.gait_crouch_speed,
                    standing[gait]);
  }
  drive = {def.max_accel, as_float(def.force_max_accel), def.min_analog_speed,
           as_float(def.request_uses_accel)};
  slice = {def.max_slice, static_cast<float>(def.max_slices),
           clamp(def.brake_substep, kShortestBrakeSubstep, kLongestBrakeSubstep),
           as_float(def.keep_horizontal_speed)};
  air = {def.air_control, def.air_boost > 0 ? min(def.air_control * def.air_boost, 1.0F) : def.air_control,
         def.air_boost_below, 0};
  gravity = {def.gravity_x, def.gravity_y, def.gravity_z, def.gravity_scale};
  fluid = {def.separate_brake_friction ? 0 : max(def.brake_factor, 0.0F), as_float(def.fluid_drag),
           def.buoyancy, 0};
  open_air = {def.fluid_friction, def.terminal_speed, 0, 0};
  constexpr float kRounding = 1e-3F;
  const float renewals = max(std::ceil(def.jump_hold / kJumpRenewal - kRounding), 0.0F);
  jump = {def.jump_speed, renewals * kJumpRenewal, static_cast<float>(def.jump_count),
          as_float(def.gravity_while_jumping)};
  turn = {def.turn_rate, as_float(def.face_movement), as_float(def.face_control), 0};

  feet = {def.ik_lift, def.ik_foot_rate, def.ik_hip_rate, def.ik_idle_only ? def.ik_timeout : HUGE_VALF};
  pose = {def.jump_speed, def.max_accel, def.ik_reach, half_height(true)};

  radius = def.radius;
  walkable_z = clamp(def.walkable_z, kSteepestZ, kLevelZ);
  walkable_sine = sqrt(1 - square(walkable_z));
  rim_z = sqrt(1 - square(1 - kRimWidth / def.radius));
  perch_radius =
      def.perch_margin > kRimWidth ? max(def.radius - def.perch_margin, kLeastPerchRadius) : def.radius;
  max_stride = def.radius * kStridePerRadius;
  band = {def.floor_gap - kHoverSlack, def.floor_gap + kHoverSlack, walkable_z,
          def.catch_air_angle > 0 ? direction_of(def.catch_air_angle).x : -1};
  stride = {radius, perch_radius == radius ? max_stride : 0, def.step_height + band.most_hover,
            def.floor_gap};

  const bool watches = def.avoidance || def.slows_in_crowds || def.time_gap > 0;
  crowd = {
      radius, 2 * def.half_height, def.mass,
      kWatches * as_float(watches) + kAvoids * as_float(def.avoidance) +
          as_float(def.collide_characters) * (kCollides + kPerPriority * static_cast<float>(def.priority))};
  avoid = {as_float(watches || def.stair_up_factor != 1 || def.stair_down_factor != 1),
           as_float(def.avoidance), def.avoid_radius, 1 / def.avoid_horizon};
  pace = {as_float(def.slows_in_crowds), def.time_gap, def.stair_up_factor, def.stair_down_factor};
}

}  // namespace throng::engine
