// Input, jumping, slicing, gravity and turning. A stage skips work that no lane needs only where every lane's
// result would be the same either way, since which characters share lanes depends on the width.
#include "engine/movement/kernels.h"
#include "engine/movement/kernels/among_others.h"
#include "engine/movement/kernels/free_walk.h"
#include "engine/movement/kernels/velocity.h"
#include "engine/state/block_lanes.h"
#include "simd/angles.h"

namespace throng::THRONG_ISA {
namespace {

using engine::Block;
using engine::Mode;
using engine::Placement;
using engine::Profile;
using engine::Request;
using engine::TickState;

THRONG_INLINE Vec3s flat_unless(Mask keeps_z, const Vec3s& v) {
  return {v.x, v.y, select(keeps_z, v.z, Floats(0))};
}

THRONG_INLINE void consume_input(const BlockLanes& lanes, Block& block, TickState& tick) {
  const auto [max_accel, force_max_accel, min_analog_speed, request_uses_accel] =
      lanes.parameters(&Profile::drive);
  const Mask unbound = lanes.modes().unbound();
  const Vec3s input = flat_unless(unbound, lanes.get(block.input));
  Vec3s acceleration = input;
  Floats analog(0);
  if (any(!is_zero(input))) {
    acceleration = cap(input, Floats(1));
    analog = min(length(input), Floats(1));
  }
  acceleration = acceleration * max_accel;
  if (any(is_on(force_max_accel))) {
    const Vec3s velocity = flat_unless(unbound, lanes.get(block.velocity));
    const Vec3s way = select(is_nonzero(input), input,
                             select(is_nonzero(velocity), velocity, direction_of(lanes.get(block.yaw))));
    acceleration = select(is_on(force_max_accel), unit(way) * max_accel, acceleration);
    analog = select(is_on(force_max_accel), Floats(1), analog);
  }
  lanes.set(block.acceleration, acceleration);
  lanes.set(tick.analog, analog);
  lanes.set(block.input, Vec3s{0.0F, 0.0F, 0.0F});
}

// A jump that is held keeps its speed over the base that it left.
THRONG_INLINE Floats held_speed(const BlockLanes& lanes, const Block& block, Mask is_from_base) {
  const Floats speed = lanes.parameters(&Profile::jump).first;
  return block.ride ? speed + select(is_from_base, lanes.get(block.ride->inherited.z), Floats(0)) : speed;
}

THRONG_INLINE void jump(const BlockLanes& lanes, Block& block) {
  const Floats button = lanes.get(block.jump_down);

  if (any(is_on(button))) {
    const Modes modes = lanes.modes();
    const Mask down = is_on(button) && (modes.grounded() || modes.is(Mode::kFalling)) &&
                      lanes.is(block.placement, Placement::kSettled);
    const auto [speed, hold, count, gravity_while_held] = lanes.parameters(&Profile::jump);
    // Falling without having jumped uses up the first jump.
    const Floats used =
        max(lanes.get(block.jumps_used), select(modes.is(Mode::kFalling), Floats(1), Floats(0)));
    const Mask takes_off =
        down && !is_on(lanes.get(block.jump_was_down)) && used < count && !is_on(lanes.get(block.crouched));
    const Floats hold_left = select(takes_off, hold, lanes.get(block.jump_hold_left));
    const Mask held = down && hold_left > Floats(engine::kLeastTime);
    const Floats rising = lanes.get(block.velocity.z);
    lanes.set(block.velocity.z,
              select(takes_off || held,
                     max(rising, held_speed(lanes, block, !takes_off && used <= Floats(1))), rising));
    lanes.set(block.jumps_used, select(takes_off, used + Floats(1), lanes.get(block.jumps_used)));
    lanes.set(block.jump_hold_left, select(held, hold_left, Floats(0)));
    lanes.choose_where(takes_off, block.mode, Mode::kFalling);
  } else {
    lanes.set(block.jump_hold_left, Floats(0));
  }
  lanes.set(block.jump_was_down, button);
}

void begin_tick(Block& block, TickState& tick, float seconds) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Modes modes = lanes.modes();
    const Mask stays =
        modes.is(Mode::kNone) || modes.is(Mode::kCustom) || lanes.is(block.placement, Placement::kStuck);
    lanes.set(tick.time_left, select(stays, Floats(0), Floats(seconds)));
    consume_input(lanes, block, tick);
    jump(lanes, block);
  }
}

THRONG_INLINE Drive drive_of(const BlockLanes& lanes, const Block& block, const TickState& tick,
                             Mask in_fluid) {
  const auto [max_accel, force_max_accel, min_analog_speed, request_uses_accel] =
      lanes.parameters(&Profile::drive);
  return {flat_unless(in_fluid, lanes.get(block.acceleration)),
          lanes.get(tick.analog),
          flat_unless(in_fluid, lanes.get(block.request)),
          !lanes.is(block.request_kind, Request::kNone),
          lanes.is(block.request_kind, Request::kFullSpeed),
          is_on(request_uses_accel),
          max_accel,
          min_analog_speed,
          tick.has_grip ? lanes.get(tick.grip) < Floats(1) : Floats(0) < Floats(0)};
}

THRONG_INLINE void apply_grip(Floats grip, Drive& drive, Resistance& resistance) {
  drive.acceleration = drive.acceleration * grip;
  drive.max_accel = drive.max_accel * grip;
  resistance.friction = resistance.friction * grip;
  resistance.braking = resistance.braking * grip;
  resistance.braking_friction = resistance.braking_friction * grip;
}

// For how long (s) gravity pulls a faller in a slice: sideways, and down.
struct Pull {
  Floats across, down;
};

// Each held slice starts at the jump's speed and loses what one renewal's wait would, so the rise is the same
// however time is cut. A slice ends where the hold does, unless it is the last that is allowed.
THRONG_INLINE Pull hold_jumps(const BlockLanes& lanes, Block& block, Mask is_held, Floats slices_done,
                              Mask may_cut, Floats& seconds) {
  const Floats hold_left = lanes.get(block.jump_hold_left);
  const Mask ends_within = hold_left + Floats(engine::kLeastTime) < seconds;
  seconds = select(is_held && ends_within && may_cut, hold_left, seconds);
  lanes.set_where(is_held, block.jump_hold_left, hold_left - seconds);

  const Floats speed = held_speed(lanes, block, lanes.get(block.jumps_used) <= Floats(1));
  const Floats rising = lanes.get(block.velocity.z);
  lanes.set_where(is_held && slices_done > Floats(0), block.velocity.z, max(rising, speed));
  const Floats share = select(is_held, lanes.parameters(&Profile::jump).fourth, Floats(1));
  const Mask is_paced = is_held && rising <= speed && (may_cut || !ends_within);
  return {share * seconds, share * select(is_paced, Floats(engine::kJumpRenewal), seconds)};
}

THRONG_INLINE Resistance resistance_of(const BlockLanes& lanes, const TickState& tick, const Modes& modes,
                                       Floats brake_substep) {
  const auto [mode_limit, friction, braking, braking_friction] = lanes.mode_parameters();
  const Mask in_fluid = modes.in_fluid();
  const Floats speed_limit = lanes.speed_limit(mode_limit);
  if (!any(in_fluid)) return {speed_limit, friction, braking, braking_friction, brake_substep, 0.0F};
  const auto [braking_per_friction, drags, buoyancy, unused] = lanes.parameters(&Profile::fluid);
  const Floats immersion = select(modes.is(Mode::kSwimming), lanes.get(tick.immersion), Floats(1));
  const Floats fluid =
      select(in_fluid, Floats(0.5F) * lanes.volume_parameters(tick.volume).first * immersion, Floats(0));
  return {speed_limit,   select(in_fluid, fluid, friction),
          braking,       select(in_fluid, braking_friction + braking_per_friction * fluid, braking_friction),
          brake_substep, fluid * drags};
}

THRONG_INLINE Vec3s with_gravity(const BlockLanes& lanes, const TickState& tick, const Modes& modes,
                                 const Vec3s& velocity, Floats seconds, const Pull& pull) {
  const auto [x, y, z, scale] = lanes.parameters(&Profile::gravity);
  const auto [fluid_friction, terminal_speed, volume_z, sets_gravity] = lanes.volume_parameters(tick.volume);
  const Vec3s gravity = Vec3s{x, y, select(is_on(sets_gravity), volume_z, z)} * scale;
  const Floats most(THRONG_MAX_SPEED);

  const Vec3s pulled = velocity + times(gravity, Vec3s{pull.across, pull.across, pull.down});
  const Vec3s limit = min(max(magnitudes(velocity), Vec3s{terminal_speed, terminal_speed, terminal_speed}),
                          Vec3s{most, most, most});
  const Vec3s fallen{clamp(pulled.x, -limit.x, limit.x), clamp(pulled.y, -limit.y, limit.y),
                     clamp(pulled.z, -terminal_speed, most)};

  const Floats weight = Floats(1) - lanes.parameters(&Profile::fluid).third * lanes.get(tick.immersion);
  const Vec3s floated{velocity.x, velocity.y, clamp(velocity.z + gravity.z * weight * seconds, -most, most)};
  return select(modes.is(Mode::kFalling), fallen, select(modes.is(Mode::kSwimming), floated, velocity));
}

THRONG_INLINE bool begin_slice_of(const BlockLanes& lanes, Block& block, TickState& tick,
                                  Floats slices_done) {
  const Floats left = lanes.get(tick.time_left);
  lanes.set(tick.slice, Floats(0));
  if (!any(left >= Floats(engine::kLeastTime))) return false;

  const auto [max_slice, max_slices, brake_substep, keep_horizontal_speed] =
      lanes.parameters(&Profile::slice);
  const Mask active = left >= Floats(engine::kLeastTime) && slices_done < max_slices;
  const Mask may_cut = slices_done + Floats(1) < max_slices;
  const Mask is_last = left <= max_slice || !may_cut;
  Floats seconds = select(active, select(is_last, left, min(max_slice, left * Floats(0.5F))), Floats(0));
  const Modes modes = lanes.modes();
  const Mask falling = modes.is(Mode::kFalling);
  Pull pull{seconds, seconds};
  if (any(falling)) {
    const Mask is_held = active && falling && lanes.get(block.jump_hold_left) > Floats(engine::kLeastTime);
    if (any(is_held)) pull = hold_jumps(lanes, block, is_held, slices_done, may_cut, seconds);
  }
  lanes.set(tick.slice, seconds);
  lanes.set(tick.time_left, left - seconds);

  const Vec3s before = lanes.get(block.velocity);
  const Mask rests = modes.grounded() && is_zero(before) && is_zero(lanes.get(block.acceleration)) &&
                     lanes.is(block.request_kind, Request::kNone);
  lanes.set(tick.velocity_before, before);
  if (!any(active && !rests)) return any(active);

  Vec3s velocity = flat_unless(modes.in_fluid(), before);
  const Mask keeps_length = modes.grounded() && !(is_on(keep_horizontal_speed) || before.z == Floats(0));
  if (any(keeps_length)) velocity = select(keeps_length, unit(velocity) * length(before), velocity);

  Drive drive = drive_of(lanes, block, tick, modes.in_fluid());
  if (any(falling)) {
    const auto [control, boosted_control, boost_below, unused] = lanes.parameters(&Profile::air);
    const Floats share = select(length_squared(velocity) < square(boost_below), boosted_control, control);
    drive.acceleration = drive.acceleration * select(falling, share, Floats(1));
  }
  Resistance resistance = resistance_of(lanes, tick, modes, brake_substep);
  if (tick.has_grip) apply_grip(lanes.get(tick.grip), drive, resistance);
  velocity = updated_velocity(velocity, drive, resistance, seconds);
  velocity.z = select(falling, before.z, select(modes.in_fluid(), velocity.z, Floats(0)));
  if (any(falling || modes.is(Mode::kSwimming)))
    velocity = with_gravity(lanes, tick, modes, velocity, seconds, pull);
  lanes.set(block.velocity, select(active && !rests, velocity, before));
  return any(active);
}

bool begin_slice(Block& block, TickState& tick, std::uint32_t slices_done) {
  bool any_active = false;
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    any_active |= begin_slice_of(BlockLanes(block, first), block, tick, static_cast<float>(slices_done));
  }
  return any_active;
}

THRONG_INLINE void turn(const BlockLanes& lanes, Block& block, Floats seconds) {
  const auto [rate, profile_faces_movement, profile_faces_control, unused] = lanes.parameters(&Profile::turn);
  const Floats rotation = lanes.get(block.rotation);
  const Floats face_movement =
      select(is_on(rotation), Floats(THRONG_ROTATE_TO_LOOK) - rotation, profile_faces_movement);
  const Floats face_control = max(rotation, profile_faces_control);
  if (!any(is_on(face_movement) || is_on(face_control))) return;
  const Vec3s way = drive_way(lanes, block);
  const Mask has_target =
      (is_on(face_movement) && is_nonzero(way)) || (!is_on(face_movement) && is_on(face_control));
  const Floats target =
      wrap_degrees(select(is_on(face_movement), heading_of(way), lanes.get(block.control_yaw)));
  const Floats yaw = lanes.get(block.yaw);
  const Floats to_turn = wrap_degrees(target - yaw);
  const Floats most = rate * seconds;
  const Mask arrives = rate < Floats(0) || abs(to_turn) <= most;
  const Floats next = select(arrives, target, wrap_degrees(yaw + select(to_turn < Floats(0), -most, most)));
  lanes.set(block.yaw, select(has_target && !lanes.is(block.mode, Mode::kNone), next, yaw));
}

void turn_all(Block& block, float seconds) {
  for (std::size_t first = 0; first < block.count; first += kLanes)
    turn(BlockLanes(block, first), block, seconds);
}

}  // namespace

extern const engine::MotionKernels kMotionKernels{
    begin_tick, begin_slice, bound_travel, clip_strides, plan_strides, take_clear_strides, turn_all};

}  // namespace throng::THRONG_ISA
