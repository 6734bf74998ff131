// Foot IK: from two traces to the hip's offset and each foot's lift and tilt.
//
// The body and each sole are eased as heights in the world. So when the capsule jumps up or down a step they
// stay where they were, and a planted sole does not move while the hip catches up.
#pragma once

#include "engine/animation/kernels/layer_lanes.h"
#include "engine/movement/kernels/free_walk.h"

namespace throng::THRONG_ISA {

inline void note_start(const engine::Block& block, engine::FootInputs& inputs) {
  inputs.start = block.feet;
  for (std::size_t first = 0; first < block.count; first += kLanes)
    BlockLanes(block, first).set(inputs.floor_before, floor_normals_of(block, first));
}

// It does what the sweeper would for the region's face, operation for operation. Returns the lanes that it
// served, and leaves the others as misses.
THRONG_INLINE Mask trace_in_regions(const BlockLanes& lanes, const engine::Block& block, Mask traces,
                                    engine::FootInputs& inputs) {
  const auto [radius, standing_height, mass, role] = lanes.parameters(&engine::Profile::crowd);
  const auto [jump_speed, max_accel, ik_reach, crouched_half_height] =
      lanes.parameters(&engine::Profile::pose);
  const Floats stance =
      select(is_on(lanes.get(block.crouched)), crouched_half_height, standing_height * Floats(0.5F));
  const Floats half_height = lanes.get(block.half_height);
  const Vec2s left{lanes.get(inputs.feet[0].x), lanes.get(inputs.feet[0].y)};
  const Vec2s right{lanes.get(inputs.feet[1].x), lanes.get(inputs.feet[1].y)};
  const FreeRegionLanes region(block.free_region + lanes.first());
  const Vec3<Doubles> feet = lanes.get(block.feet);
  const Vec3s origin = narrow(feet - widen(region.anchor)) + Vec3s{Floats(0), Floats(0), radius};
  Mask is_served = traces && max(length_squared(left), length_squared(right)) < square(radius) &&
                   region.holds(origin, radius + Floats(engine::kSkin), engine::axis_of(half_height, radius));

  const Vec3<Doubles> from = feet + widen(Vec3s{left.x, left.y, half_height});
  const Vec3<Doubles> anchor = collision::anchor_near(from);
  const Vec3s top = (narrow(anchor) - region.anchor) + narrow(from - anchor);
  const Vec3s slope = region.normal * (Floats(1) / max(region.normal.z, Floats(kTiny)));
  const Floats drops[] = {dot(slope, top - region.corner),
                          dot(slope, top + (right - left).level() - region.corner)};
  is_served =
      is_served && min(drops[0], drops[1]) >= Floats(0) && max(drops[0], drops[1]) <= stance + ik_reach;
  for (std::size_t side = 0; side < 2; ++side) {
    lanes.set(inputs.feet[side].height, select(is_served, stance - drops[side], Floats(0)));
    lanes.set(inputs.feet[side].normal, select(is_served, region.normal, Vec3s{0.0F, 0.0F, 0.0F}));
  }
  return is_served;
}

inline engine::RowSet plan_traces(engine::Block& block, engine::FootInputs& inputs, float seconds,
                                  bool uses_regions) {
  engine::RowSet unserved;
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
    const Mask traces = is_on(lanes.get(inputs.traces));
    const Mask is_bare = traces && is_on(lanes.get(block.region_is_bare)) && mask_of(uses_regions ? ~0U : 0);
    if (any(is_bare)) {
      unserved.add(first, bits(traces && !trace_in_regions(lanes, block, is_bare, inputs)));
      continue;
    }
    unserved.add(first, bits(traces));
    for (engine::FootInputs::Trace& foot : inputs.feet) {
      lanes.set(foot.height, 0.0F);
      lanes.set(foot.normal, Vec3s{0.0F, 0.0F, 0.0F});
    }
  }
  return unserved;
}

// The part of a walker's rise that neither its old floor's slope nor its new one's explains.
THRONG_INLINE Floats sudden_rise(const Vec3s& travel, const Vec3s& before, const Vec3s& after) {
  const auto along = [&](const Vec3s& normal)
                         THRONG_INLINED { return -dot(flat(normal), travel) / max(normal.z, Floats(kTiny)); };
  const Floats explained =
      clamp(travel.z, min(along(before), along(after)), max(along(before), along(after)));
  return select(is_on(before.z) && is_on(after.z), travel.z - explained, Floats(0));
}

THRONG_INLINE void ease_tilt(const LayerLanes& lanes, engine::Foot& foot, const Vec3s& normal, Floats share) {
  const bool tilts = any(!is_zero(flat(normal)));
  const Floats pitch = tilts ? heading_of(Vec3s{normal.z, Floats(0) - normal.x, 0.0F}) : Floats(0);
  const Floats roll = tilts ? heading_of(Vec3s{normal.z, normal.y, 0.0F}) : Floats(0);
  lanes.put(foot.pitch, eased(lanes.get(foot.pitch), pitch, share));
  lanes.put(foot.roll, eased(lanes.get(foot.roll), roll, share));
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
  const Vec3s travel = narrow(lanes.get(block.feet) - lanes.get(inputs.start));
  const Floats jump =
      select(is_on(lanes.get(table.is_paused)), Floats(0),
             sudden_rise(travel, lanes.get(inputs.floor_before), floor_normals_of(block, lanes.first())));
  const Floats body_share = max(hip_share, min(length(flat(travel)) * Floats(1 / kCatchUp), Floats(1)));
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
