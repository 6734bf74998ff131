// Walking in a free region, where the stride is known to miss and the floor probe to meet one face. These
// kernels do what engine/movement/walking.cpp would then do, operation for operation, and leave any other
// case to it.
#pragma once

#include "collision/kernels/face.h"
#include "engine/movement/kernels.h"
#include "engine/movement/stride_rules.h"
#include "engine/state/block_lanes.h"
#include "simd/doubles.h"

namespace throng::THRONG_ISA {

struct FreeRegionLanes {
  Vec3s anchor, corner, normal;
  Vec3s centre, heading;  // flat
  Floats half_length, top;

  THRONG_INLINE explicit FreeRegionLanes(const collision::FreeRegion* first) {
    const auto& [quad0, quad1, quad2, quad3] =
        load_quads<4>([&](std::size_t lane) THRONG_INLINED { return first + lane; }).at;
    anchor = quad0.xyz;
    corner = quad1.xyz;
    normal = {quad0.w, quad1.w, quad2.w};
    centre = flat(quad2.xyz);
    half_length = quad2.xyz.z;
    heading = select(half_length >= Floats(0), flat(quad3.xyz), Vec3s{0.0F, 0.0F, 0.0F});
    top = quad3.xyz.z;
  }

  // A capsule whose lower cap's centre is at `point`, from the anchor.
  [[nodiscard]] THRONG_INLINE Mask holds(const Vec3s& point, Floats radius, Floats axis) const {
    const Vec3s offset = point - centre;
    const Floats along = abs(offset.x * heading.x + offset.y * heading.y);
    const Floats across = abs(offset.y * heading.x - offset.x * heading.y);
    const Floats gap = dot(normal, point - corner) - radius;
    return along + across * Floats(1 / collision::FreeRegion::kWidthPerLength) <=
               half_length + Floats(collision::FreeRegion::kTolerance) &&
           gap > Floats(collision::FreeRegion::kLeastGap) && gap <= (top - axis) * normal.z;
  }
};

THRONG_INLINE Vec3s floor_normals_of(const engine::Block& block, std::size_t first) {
  return load_quad([&](std::size_t lane) THRONG_INLINED { return &block.floor[first + lane].normal; }).xyz;
}

THRONG_INLINE Vec3<Doubles> raised(const Vec3<Doubles>& point, Floats height) {
  return point + widen(Vec3s{Floats(0), Floats(0), height});
}

inline void plan_strides(const engine::Block& block, const engine::TickState& tick,
                         const engine::ClippedStrides* clipped, engine::Strides& strides) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Floats slice = lanes.get(tick.slice);
    const Vec3s stride =
        (clipped != nullptr ? lanes.get(clipped->stride) : from_above(lanes.get(block.velocity)) * slice)
            .level();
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

    const FreeRegionLanes region(block.free_region + first);
    Vec3s start = narrow(lanes.get(block.feet) - widen(region.anchor));
    start.z = start.z + radius;
    const Floats padded = radius + Floats(engine::kSkin);
    const Floats axis = engine::axis_of(lanes.get(block.half_height), radius);
    const std::uint32_t inside =
        bits(region.holds(start, padded, axis) && region.holds(start + delta, padded, axis));
    strides.clear.add(first, plain & inside);
    strides.unsurveyed.add(first, plain & ~inside & bits(region.half_length >= Floats(0)));
    strides.by_walls.add(first, plain & bits(region.half_length <= Floats(collision::FreeRegion::kWall)));
  }
}

// The lanes that may not be sure of their height, once it has changed by `rise`.
THRONG_INLINE std::uint32_t climb_too_far(const BlockLanes& lanes, const engine::Block& block,
                                          const engine::OwnMoves& moves, Floats rise, Floats step_reach) {
  constexpr float kRoundedUp = 1.001F;
  const Floats before = narrow(lanes.get(block.feet) - lanes.get(moves.start)).z;
  const Floats climb = (abs(before) + abs(rise)) * Floats(kRoundedUp);
  const std::uint32_t steep = bits(climb + climb > step_reach);
  const std::uint32_t limited = moves.constraints->climb_limited.from(lanes.first()) & first_lanes(kLanes);
  return limited == 0 ? steep : steep | (limited & bits(climb > lanes.get(moves.constraints->sure_climb)));
}

// Returns the lanes that took their stride.
THRONG_INLINE std::uint32_t take_strides(engine::Block& block, const engine::OwnMoves& moves,
                                         const engine::Strides& strides, std::size_t first,
                                         std::uint32_t clear) {
  const BlockLanes lanes(block, first);
  const auto [radius, longest, reach, hover] = lanes.parameters(&engine::Profile::stride);
  const auto [least_hover, most_hover, walkable_z, catch_air_cosine] =
      lanes.parameters(&engine::Profile::band);
  const FreeRegionLanes region(block.free_region + first);
  const Vec3s delta = lanes.get(strides.delta);
  const Vec3<Doubles> start = lanes.get(block.feet);

  const Floats axis = engine::axis_of(lanes.get(block.half_height), radius);
  const Floats lead = engine::probe_lead_for(axis);
  const Vec3<Doubles> from = raised(raised(start + widen(delta), radius), lead);
  const Vec3<Doubles> anchor = collision::anchor_near(from);
  PairLanes probe{};
  probe.origin = (narrow(anchor) - region.anchor) + narrow(from - anchor);
  probe.delta = {Floats(0), Floats(0), -(reach + lead)};
  probe.radius = radius + Floats(engine::kSkin);
  const Vec3s& normal = region.normal;
  const NearestToPlane plane{normal, probe.radius - dot(normal, probe.origin - region.corner), Floats(0)};
  const PlaneTouch touch(probe, plane, -dot(normal, probe.delta));
  const Floats gap = engine::probed_gap(touch.t, reach, lead) + Floats(engine::kSkin) / normal.z;
  const Floats drop = engine::drop_to_hover(gap, least_hover, hover, most_hover);
  const Mask has_room_to_rise = hover + axis <= region.top;  // not if it has grown since the survey
  clear &= bits(has_room_to_rise && touch.t < Floats(1) && normal.z >= walkable_z &&
                dot(floor_normals_of(block, first), normal) >= catch_air_cosine);
  if (moves.constraints != nullptr) clear &= ~climb_too_far(lanes, block, moves, delta.z - drop, reach);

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
    const collision::FreeRegion& face = block.free_region[first + lane];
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

inline void take_clear_strides(engine::Block& block, const engine::OwnMoves& moves,
                               engine::Strides& strides) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const std::uint32_t clear = strides.clear.from(first) & first_lanes(kLanes);
    if (clear != 0) strides.unfinished.remove(first, take_strides(block, moves, strides, first, clear));
  }
}

}  // namespace throng::THRONG_ISA
