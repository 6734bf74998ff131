// The locomotion layer: gait, the state machines, and the weights and leans that go with them.
#pragma once

#include "engine/animation/kernels/layer_lanes.h"
#include "engine/movement/kernels/velocity.h"

namespace throng::THRONG_ISA {

using engine::Locomotion;

// How long (s) a pivot, a stop, a landing and a ragdoll's blend last, less what rounding may take from a sum
// of ticks.
inline constexpr float kClipTime = 0.3F;
inline constexpr float kClipEnd = kClipTime - 1e-5F;

THRONG_INLINE Floats number(int enumerator) { return static_cast<float>(enumerator); }

inline void choose_gaits(engine::Block& block) {
  constexpr float kSprintCosine = 0.64278F;  // 50 degrees
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const auto [rate, faces_movement, faces_control, unused] = lanes.parameters(&engine::Profile::turn);
    const Floats rotation = lanes.get(block.rotation);
    const Mask looks = rotation == number(THRONG_ROTATE_TO_LOOK) ||
                       (!is_on(rotation) && is_on(faces_control) && !is_on(faces_movement));
    const Vec3s way = unit(drive_way(lanes, block));
    const Mask may_sprint =
        is_nonzero(way) && !is_on(lanes.get(block.crouched)) && !is_on(lanes.get(block.aiming)) &&
        (!looks || dot(way, direction_of(lanes.get(block.control_yaw))) >= Floats(kSprintCosine));
    const Floats wanted = lanes.get(block.gait_wanted);
    lanes.set(block.gait, select(may_sprint, wanted, min(wanted, number(THRONG_GAIT_RUNNING))));
  }
}

// What the rules read of a character at the end of its tick.
struct Bearing {
  Vec3s velocity;
  Floats speed, heading, direction;
  Mask grounded, ragdolled, driven, reverses, crouched, aiming, right_leads;
};

THRONG_INLINE Bearing observe(const LayerLanes& lanes, const engine::Block& block) {
  constexpr float kPivotSpeed = 200;
  constexpr float kPivotCosine = -0.70710678F;  // 135 degrees
  const Locomotion& table = *block.locomotion;
  const Vec3s velocity = lanes.get(block.velocity);
  const Floats speed = length(flat(velocity));
  const Floats heading = heading_of(velocity);
  const Floats direction = select(speed < Floats(kLeastSpeed), lanes.get(table.direction),
                                  wrap_degrees(heading - lanes.get(block.yaw)));
  const Floats ragdoll = lanes.get(table.ragdoll);
  const Vec3s way = unit(drive_way(lanes, block));
  return {velocity,
          speed,
          heading,
          direction,
          lanes.modes().grounded(),
          is_on(ragdoll) && ragdoll <= number(THRONG_RAGDOLL_TUCKED),
          is_nonzero(way),
          speed > Floats(kPivotSpeed) && dot(way, velocity) < speed * Floats(kPivotCosine),
          is_on(lanes.get(block.crouched)),
          is_on(lanes.get(block.aiming)),
          is_on(lanes.get(table.right_leads))};
}

// Each later rule outranks the ones before it.
THRONG_INLINE Floats next_state(Floats state, Mask clip_is_over, Mask has_jumped, const Bearing& now) {
  const auto is = [&](int enumerator) THRONG_INLINED { return state == number(enumerator); };
  Floats next = state;
  const auto rule = [&](Mask when, int enumerator)
                        THRONG_INLINED { next = select(when, number(enumerator), next); };
  const Mask moves = now.speed > Floats(kLeastSpeed);
  rule(is(THRONG_STATE_STOP) && clip_is_over && !moves, THRONG_STATE_NOT_MOVING);
  rule(is(THRONG_STATE_PIVOT) && clip_is_over, THRONG_STATE_MOVING);
  rule(is(THRONG_STATE_MOVING) && now.reverses && !now.crouched, THRONG_STATE_PIVOT);
  rule((is(THRONG_STATE_MOVING) || is(THRONG_STATE_PIVOT)) && !now.driven, THRONG_STATE_STOP);

  const Mask was_airborne = is(THRONG_STATE_JUMP) || is(THRONG_STATE_FALL);
  const Mask regains_ground = is(THRONG_STATE_RAGDOLL) || (was_airborne && now.driven) ||
                              (is(THRONG_STATE_LAND) && (now.driven || clip_is_over));
  rule(was_airborne, THRONG_STATE_LAND);
  rule(regains_ground, THRONG_STATE_NOT_MOVING);
  rule((is(THRONG_STATE_NOT_MOVING) || is(THRONG_STATE_STOP) || regains_ground) && now.driven && moves,
       THRONG_STATE_MOVING);

  rule(!now.grounded, THRONG_STATE_FALL);
  rule(!now.grounded && has_jumped && now.velocity.z > Floats(0) && !is(THRONG_STATE_FALL) &&
           !is(THRONG_STATE_RAGDOLL),
       THRONG_STATE_JUMP);
  rule(now.ragdolled, THRONG_STATE_RAGDOLL);
  return next;
}

THRONG_INLINE Floats pivot_of(const Bearing& now) {
  const Floats aside =
      select(now.direction > Floats(0), number(THRONG_PIVOT_LF_L), number(THRONG_PIVOT_LF_R));
  const Floats way = select(abs(now.direction) <= Floats(45), number(THRONG_PIVOT_LF_F),
                            select(abs(now.direction) >= Floats(135), number(THRONG_PIVOT_LF_B), aside));
  return way + select(now.right_leads, number(THRONG_PIVOT_RF_F), Floats(0));
}

THRONG_INLINE void choose_idle(const LayerLanes& lanes, Locomotion& table, const Bearing& now,
                               Mask begins_to_stop, Mask is_idle) {
  const Floats basis = as_switch(now.crouched) + as_switch(now.aiming) * Floats(2);
  const Floats left_pose = select(now.crouched, number(THRONG_POSE_CLF),
                                  select(now.aiming, number(THRONG_POSE_LF), number(THRONG_POSE_N)));
  const Floats chosen = left_pose + as_switch(now.right_leads && is_on(basis));
  const Floats last = lanes.get(table.idle_pose);
  const Mask reselects = is_idle && !(basis == lanes.get(table.idle_basis));
  lanes.put(table.idle_pose, select(begins_to_stop || reselects, chosen, last));
  lanes.put(table.idle_basis, select(begins_to_stop || reselects, basis, lanes.get(table.idle_basis)));

  const Mask changes = reselects && !(chosen == last);
  const Floats later = max(chosen, last);
  lanes.put(
      table.transition_clip,
      select(changes, later * (later - Floats(1)) * Floats(0.5F) + min(chosen, last) + Floats(1), Floats(0)));
  lanes.put(table.transition_rate, select(changes, select(chosen > last, Floats(1), Floats(-1)), Floats(0)));
}

THRONG_INLINE void update_states(const LayerLanes& lanes, engine::Block& block, const Bearing& now,
                                 Floats seconds) {
  Locomotion& table = *block.locomotion;
  const Floats last_mode = lanes.get(table.mode);
  const Floats mode =
      select(now.ragdolled, number(THRONG_LOCOMOTION_RAGDOLL),
             select(now.grounded, number(THRONG_LOCOMOTION_GROUNDED), number(THRONG_LOCOMOTION_FALLING)));
  lanes.put(table.previous_mode, select(mode == last_mode, lanes.get(table.previous_mode), last_mode));
  lanes.put(table.mode, mode);

  const Floats last = lanes.get(table.state);
  const Floats time = lanes.get(table.state_time) + seconds;
  const Floats state = next_state(last, time >= Floats(kClipEnd), is_on(lanes.get(block.jumps_used)), now);
  const Mask begins = !(state == last);
  lanes.put(table.state, state);
  lanes.put(table.state_time, select(begins, Floats(0), time));
  lanes.put(table.pivot,
            select(begins && state == number(THRONG_STATE_PIVOT), pivot_of(now), lanes.get(table.pivot)));
  choose_idle(lanes, table, now, begins && state == number(THRONG_STATE_STOP),
              state == number(THRONG_STATE_NOT_MOVING));

  const Floats aside = abs(now.direction);
  lanes.put(table.backwards, select(aside > Floats(100), Floats(1),
                                    select(aside < Floats(80), Floats(0), lanes.get(table.backwards))));
  lanes.put(table.direction, now.direction);

  const Floats fade =
      select(is_on(lanes.get(table.takes_snapshot)), Floats(0), seconds * Floats(1 / kClipTime));
  const Floats weight = select(now.ragdolled, Floats(1), lanes.get(table.ragdoll_weight) - fade);
  const Mask blends = weight > Floats(1 - kClipEnd / kClipTime);
  lanes.put(table.ragdoll_weight, select(blends, weight, Floats(0)));
  lanes.put(table.ragdoll, select(blends, lanes.get(table.ragdoll), number(THRONG_RAGDOLL_OFF)));
}

THRONG_INLINE void update_quantities(const LayerLanes& lanes, engine::Block& block, const Bearing& now,
                                     Floats seconds) {
  constexpr float kEaseRate = 10;
  Locomotion& table = *block.locomotion;
  const auto [jump_speed, max_accel, ik_reach, crouched_half_height] =
      lanes.parameters(&engine::Profile::pose);
  const Floats share = ease_share(kEaseRate, seconds);
  const auto publish = [&](engine::Eased& quantity, Floats raw) THRONG_INLINED {
    lanes.put(quantity.raw, raw);
    lanes.put(quantity.eased, eased(lanes.get(quantity.eased), raw, share));
  };
  const auto ratio = [](Floats value, Floats full) THRONG_INLINED {
    return clamp(value / max(full, Floats(kTiny)), Floats(-1), Floats(1));
  };

  const Floats plunge = saturated((Floats(-500) - now.velocity.z) * Floats(1.0F / 1500));
  publish(table.flail, square(plunge) * (Floats(3) - plunge * Floats(2)));
  publish(table.land_prediction, lanes.get(table.land_prediction.raw));
  publish(table.air_lean, ratio(now.velocity.z, jump_speed) * saturated(now.speed * Floats(1.0F / 350)));

  const Floats last_speed = lanes.get(table.last_speed);
  const Floats swerve =
      ratio(wrap_degrees(now.heading - lanes.get(table.last_heading)), seconds * Floats(360));
  publish(table.side_lean, select(min(now.speed, last_speed) < Floats(kLeastSpeed), Floats(0),
                                  swerve * saturated(now.speed * Floats(1.0F / 600))));
  publish(table.forward_lean, ratio(now.speed - last_speed, max_accel * seconds));
  lanes.put(table.last_speed, now.speed);
  lanes.put(table.last_heading, now.heading);

  publish(table.aim_pitch, clamp(lanes.get(table.control_pitch), Floats(-90), Floats(90)));
  const Floats aim = wrap_degrees(lanes.get(block.control_yaw) - lanes.get(block.yaw));
  const Floats behind = wrap_degrees(lanes.get(table.aim_yaw.eased) - aim);
  lanes.put(table.aim_yaw.raw, aim);
  lanes.put(table.aim_yaw.eased, wrap_degrees(aim + eased(behind, Floats(0), share)));
}

inline void update_locomotion(engine::Block& block, float seconds) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const LayerLanes lanes(block, first, block.has_locomotion);
    if (!any(lanes.has_layer())) continue;
    const Bearing now = observe(lanes, block);
    update_states(lanes, block, now, seconds);
    update_quantities(lanes, block, now, seconds);
  }
}

}  // namespace throng::THRONG_ISA
