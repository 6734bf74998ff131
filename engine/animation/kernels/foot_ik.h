// Foot IK: from two traces to the hip's offset and each foot's lift and tilt.
//
// The body and each sole are eased as heights in the world. So when the capsule jumps up or down a step they
// stay where they were, and a planted sole does not move while the hip catches up.
#pragma once

#include "engine/animation/kernels/layer_lanes.h"

namespace throng::THRONG_ISA {

inline void plan_traces(engine::Block& block, engine::FootInputs& inputs, float seconds) {
  engine::FootIk& table = *block.foot_ik;
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const LayerLanes lanes(block, first, block.has_foot_ik);
    const Mask moves = length_squared(flat(lanes.get(block.velocity))) > Floats(square(kLeastSpeed));
    const Floats moving_time = select(moves, lanes.get(table.moving_time) + Floats(seconds), Floats(0));
    lanes.put(table.moving_time, moving_time);
    const Floats timeout = lanes.parameters(&engine::Profile::feet).fourth;
    lanes.put(inputs.traces, as_switch(lanes.modes().grounded() && !is_on(lanes.get(table.is_paused)) &&
                                       moving_time <= timeout));

    const Vec3s facing = direction_of(lanes.get(block.yaw));
    lanes.set(inputs.facing, facing);
    for (std::size_t side = 0; side < 2; ++side) {
      const Vec3s place =
          turned(Vec3s{lanes.get(table.foot(side).x), lanes.get(table.foot(side).y), 0.0F}, facing);
      lanes.set(inputs.feet[side].x, place.x);
      lanes.set(inputs.feet[side].y, place.y);
    }
  }
}

// The part of a walker's rise that neither its old floor's slope nor its new one's explains.
THRONG_INLINE Floats sudden_rise(const LayerLanes& lanes, const engine::FootInputs& inputs) {
  const Vec3s travel = lanes.get(inputs.travel);
  const Vec3s before = lanes.get(inputs.floor_before);
  const Vec3s after = lanes.get(inputs.floor_after);
  const auto along = [&](const Vec3s& normal) __attribute__((always_inline)) {
    return -dot(flat(normal), travel) / max(normal.z, Floats(kTiny));
  };
  const Floats explained =
      clamp(travel.z, min(along(before), along(after)), max(along(before), along(after)));
  return select(is_on(before.z) && is_on(after.z), travel.z - explained, Floats(0));
}

THRONG_INLINE void ease_tilt(const LayerLanes& lanes, engine::Foot& foot, const Vec3s& normal, Floats share) {
  lanes.put(foot.pitch,
            eased(lanes.get(foot.pitch), heading_of(Vec3s{normal.z, Floats(0) - normal.x, 0.0F}), share));
  lanes.put(foot.roll, eased(lanes.get(foot.roll), heading_of(Vec3s{normal.z, normal.y, 0.0F}), share));
}

THRONG_INLINE void ease_feet_of(const LayerLanes& lanes, engine::Block& block,
                                const engine::FootInputs& inputs, Floats seconds) {
  // At speed the body catches up within this distance (cm), or it would run up a flight of stairs on its
  // knees.
  constexpr float kCatchUp = 50;
  engine::FootIk& table = *block.foot_ik;
  const auto [ik_lift, foot_rate, hip_rate, timeout] = lanes.parameters(&engine::Profile::feet);
  const Floats foot_share = ease_share(foot_rate, seconds);
  const Floats hip_share = ease_share(hip_rate, seconds);
  const Floats traces = lanes.get(inputs.traces);
  Floats ground[2];
  for (std::size_t side = 0; side < 2; ++side) {
    ground[side] = select(is_on(abs(lanes.get(inputs.feet[side].normal.z))),
                          lanes.get(inputs.feet[side].height) + ik_lift, Floats(0));
  }
  const Floats hip_target = min(Floats(0), min(ground[0], ground[1]));

  const Floats hip = lanes.get(table.hip);
  const Mask carries_on = traces == lanes.get(table.was_tracing);
  const Floats blend = select(carries_on, lanes.get(table.blend), hip - hip_target);
  const Floats jump = select(is_on(lanes.get(table.is_paused)), Floats(0), sudden_rise(lanes, inputs));
  const Floats body_share =
      max(hip_share, min(length(flat(lanes.get(inputs.travel))) * Floats(1 / kCatchUp), Floats(1)));
  const Floats body = eased(hip - blend - jump, hip_target, body_share);
  const Floats blend_left = eased(blend, Floats(0), hip_share);
  lanes.put(table.hip, body + blend_left);
  lanes.put(table.blend, blend_left);
  lanes.put(table.was_tracing, traces);
  lanes.put(table.shrink, eased(lanes.get(table.shrink), hip_target * Floats(-0.5F), hip_share));

  const Vec3s facing = lanes.get(inputs.facing);
  for (std::size_t side = 0; side < 2; ++side) {
    engine::Foot& foot = table.foot(side);
    const Floats sole = hip - blend - jump + lanes.get(foot.lift);
    // A sole comes down gently, but goes up at once rather than through a riser.
    const Floats riser =
        select(carries_on && is_on(traces), ground[side] - lanes.get(foot.ground) + jump, Floats(0));
    const Floats raised = max(sole, min(sole + riser, ground[side]));
    lanes.put(foot.lift, eased(raised, ground[side], foot_share) - body);
    lanes.put(foot.ground, ground[side]);
    const Vec3s normal = lanes.get(inputs.feet[side].normal);
    ease_tilt(lanes, foot, unturned(select(normal.z < Floats(0), -normal, normal), facing), foot_share);
  }
}

inline void ease_feet(engine::Block& block, const engine::FootInputs& inputs, float seconds) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const LayerLanes lanes(block, first, block.has_foot_ik);
    if (any(lanes.has_layer())) ease_feet_of(lanes, block, inputs, seconds);
  }
}

}  // namespace throng::THRONG_ISA
