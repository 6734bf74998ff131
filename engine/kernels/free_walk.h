// Walking in a clearing, where the stride is known to miss and the floor probe to meet one face. These
// kernels do what engine/movement/walking.cpp would then do, operation for operation, and leave any other
// case to it.
#pragma once

#include "collision/kernels/face.h"
#include "engine/kernels/block_lanes.h"
#include "engine/movement/stride_rules.h"
#include "simd/doubles.h"

namespace throng::THRONG_ISA {

struct ClearingLanes {
  Vec3s anchor, corner, normal;
  Vec3s centre, heading;  // flat
  Floats half_length, top;

  THRONG_INLINE explicit ClearingLanes(const collision::Clearing* first) {
    const auto& [row0, row1, row2, row3] =
        load_rows<4>([&](std::size_t lane) __attribute__((always_inline)) { return first + lane; }).at;
    anchor = row0.xyz;
    corner = row1.xyz;
    normal = {row0.w, row1.w, row2.w};
    centre = flat(row2.xyz);
    heading = flat(row3.xyz);
    half_length = row2.xyz.z;
    top = row3.xyz.z;
  }

  // A capsule whose lower cap's centre is at `point`, from the anchor.
  [[nodiscard]] THRONG_INLINE Mask holds(const Vec3s& point, Floats radius, Floats axis) const {
    const Vec3s offset = point - centre;
    const Floats along = abs(offset.x * heading.x + offset.y * heading.y);
    const Floats across = abs(offset.y * heading.x - offset.x * heading.y);
    const Floats gap = dot(normal, point - corner) - radius;
    return along + across * Floats(1 / collision::Clearing::kWidthPerLength) <=
               half_length + Floats(collision::Clearing::kTolerance) &&
           gap > Floats(collision::Clearing::kLeastGap) && gap <= (top - axis) * normal.z;
  }
};

THRONG_INLINE Vec3<Doubles> feet_of(const engine::Block& block, std::size_t first) {
  return {load(block.feet.x + first), load(block.feet.y + first), load(block.feet.z + first)};
}

THRONG_INLINE Vec3s floor_normals_of(const engine::Block& block, std::size_t first) {
  return load_row([&](std::size_t lane)
                      __attribute__((always_inline)) { return &block.floor[first + lane].normal; })
      .xyz;
}

THRONG_INLINE Vec3<Doubles> raised(const Vec3<Doubles>& point, Floats height) {
  return point + widen(Vec3s{Floats(0), Floats(0), height});
}

inline void plan_strides(const engine::Block& block, const engine::TickState& tick,
                         engine::Strides& strides) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Floats slice = lanes.get(tick.slice);
    const Vec3s nudge = strides.are_nudged ? lanes.get(strides.nudge) : Vec3s{0.0F, 0.0F, 0.0F};
    const Vec3s stride = (lanes.get(block.velocity) + nudge) * slice;
    const Mask walks =
        lanes.modes().is(engine::Mode::kWalking) && lanes.is(block.placement, engine::Placement::kSettled);
    const Mask stands = walks && is_zero(stride);
    const std::uint32_t moves = bits(slice > Floats(0) && !stands) & first_lanes(block.count - first);
    strides.unfinished.add(first, moves);
    if ((moves & bits(walks)) == 0) continue;

    const auto [radius, longest, reach, hover] = lanes.parameters(&engine::Profile::stride);
    const std::uint32_t plain =
        moves & bits(walks && length_squared(stride) <= square(longest) && longest > Floats(0));
    Vec3s delta = engine::tilted(stride, floor_normals_of(block, first));
    const Mask keeps_speed = is_on(lanes.parameters(&engine::Profile::slice).fourth);
    if (any(!keeps_speed)) delta = select(keeps_speed, delta, cap(delta, length(stride)));
    lanes.set(strides.delta, delta);

    const ClearingLanes clearing(block.clearing + first);
    Vec3s start = narrow(feet_of(block, first) - widen(clearing.anchor));
    start.z = start.z + radius;
    const Floats padded = radius + Floats(engine::kSkin);
    const Floats axis = engine::axis_of(lanes.get(block.half_height), radius);
    const std::uint32_t inside =
        bits(clearing.holds(start, padded, axis) && clearing.holds(start + delta, padded, axis));
    strides.clear.add(first, plain & inside);
    strides.unsurveyed.add(first, plain & ~inside & bits(clearing.half_length >= Floats(0)));
  }
}

// Returns the lanes that took their stride.
THRONG_INLINE std::uint32_t take_strides(engine::Block& block, const engine::Strides& strides,
                                         std::size_t first, std::uint32_t clear) {
  const BlockLanes lanes(block, first);
  const auto [radius, longest, reach, hover] = lanes.parameters(&engine::Profile::stride);
  const auto [least_hover, most_hover, walkable_z, catch_air_cosine] =
      lanes.parameters(&engine::Profile::band);
  const ClearingLanes clearing(block.clearing + first);
  const Vec3s delta = lanes.get(strides.delta);
  const Vec3<Doubles> start = feet_of(block, first);

  const Floats axis = engine::axis_of(lanes.get(block.half_height), radius);
  const Floats lead = engine::probe_lead_for(axis);
  const Vec3<Doubles> from = raised(raised(start + widen(delta), radius), lead);
  const Vec3<Doubles> anchor = collision::anchor_near(from);
  PairLanes probe{};
  probe.origin = (narrow(anchor) - clearing.anchor) + narrow(from - anchor);
  probe.delta = {Floats(0), Floats(0), -(reach + lead)};
  probe.radius = radius + Floats(engine::kSkin);
  const Vec3s& normal = clearing.normal;
  const NearestToPlane plane{normal, probe.radius - dot(normal, probe.origin - clearing.corner), Floats(0)};
  const PlaneTouch touch(probe, plane, -dot(normal, probe.delta));
  const Floats gap = engine::probed_gap(touch.t, reach, lead) + Floats(engine::kSkin) / normal.z;
  const Floats drop = engine::drop_to_hover(gap, least_hover, hover, most_hover);
  const Mask has_room_to_rise = hover + axis <= clearing.top;  // not if it has grown since the survey
  clear &= bits(has_room_to_rise && touch.t < Floats(1) && normal.z >= walkable_z &&
                dot(floor_normals_of(block, first), normal) >= catch_air_cosine);

  const Vec3<Doubles> contact = from + widen(touch.on_plane);
  alignas(64) double points[3][kLanes];
  store(points[0], contact.x);
  store(points[1], contact.y);
  store(points[2], contact.z);
  const Spilled reaches(reach);
  for_each_lane(clear & bits(abs(drop) > Floats(0)), [&](std::size_t lane) {
    const bool may_be_too_low =
        static_cast<float>(points[2][lane] - block.floor[first + lane].point.z) < -reaches[lane];
    if (may_be_too_low) clear &= ~(1U << lane);
  });
  for_each_lane(clear, [&](std::size_t lane) {
    const collision::Clearing& face = block.clearing[first + lane];
    block.floor[first + lane] = {{points[0][lane], points[1][lane], points[2][lane]},
                                 face.normal(),
                                 engine::Footing::kFirm,
                                 face.body};
  });

  // Adding a negative zero changes no bit.
  const Vec3s nothing{-0.0F, -0.0F, -0.0F};
  const Mask takes = mask_of(clear);
  const Vec3<Doubles> end = start + widen(select(takes, delta, nothing)) +
                            widen(select(takes, Vec3s{Floats(0), Floats(0), -drop}, nothing));
  store(block.feet.x + first, end.x);
  store(block.feet.y + first, end.y);
  store(block.feet.z + first, end.z);
  return clear;
}

inline void take_clear_strides(engine::Block& block, engine::Strides& strides) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const std::uint32_t clear = strides.clear.from(first) & first_lanes(kLanes);
    if (clear != 0) strides.unfinished.remove(first, take_strides(block, strides, first, clear));
  }
}

}  // namespace throng::THRONG_ISA
