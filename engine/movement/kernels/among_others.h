// How far characters may go in a tick, and fitting their strides among their neighbours.
#pragma once

#include "collision/half_spaces.h"
#include "engine/movement/kernels.h"
#include "engine/movement/stride_rules.h"
#include "engine/state/block_lanes.h"

namespace throng::THRONG_ISA {

inline void bound_travel(const engine::Block& block, const engine::TickState& tick, const float* driven_speed,
                         float seconds, engine::Reach& reach, float* top_speed) {
  reach.active = reach.airborne = reach.wants_nearest = reach.wants_all_seen = {};
  reach.is_idle = driven_speed == nullptr;
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Mask is_active = is_on(lanes.get(tick.time_left));
    const Mask is_airborne = is_active && !lanes.modes().grounded();
    const Vec3s velocity = lanes.get(block.velocity);
    Floats speed =
        max(length(velocity), max(lanes.speed_limit(), lanes.parameters(&engine::Profile::drive).third) *
                                  Floats(engine::kOverLimit));
    Floats rise(0);
    if (driven_speed != nullptr) speed = speed + lanes.get(driven_speed);
    if (any(is_airborne)) {
      const auto [x, y, z, scale] = lanes.parameters(&engine::Profile::gravity);
      speed = select(is_airborne, speed + length(Vec3s{x, y, z}) * abs(scale) * Floats(seconds), speed);
      const Floats pull = select(lanes.modes().is(engine::Mode::kFalling), abs(z * scale), Floats(0)) +
                          abs(lanes.get(block.acceleration.z));
      const Floats mean_speed =
          max(abs(velocity.z) + pull * Floats(seconds / 2), abs(lanes.get(block.request.z)));
      rise = select(is_airborne, min(mean_speed, speed) * Floats(seconds), rise);
    }
    const Mask collides =
        is_active && lanes.parameters(&engine::Profile::crowd).fourth >= Floats(engine::kCollides);
    const Floats awaited = lanes.get(block.awaited_climb);
    const Floats contact = max(speed * Floats(2 * seconds), awaited * Floats(engine::kGapPerAwaitedClimb));
    lanes.set(reach.contact, select(collides, contact, Floats(engine::kNoReach)));
    store(top_speed + first, speed);
    lanes.set(reach.rise, rise);
    lanes.set(reach.sight, engine::kNoReach);
    reach.active.add(first, bits(is_active));
    reach.airborne.add(first, bits(is_airborne));
    reach.is_idle =
        reach.is_idle &&
        !any(is_airborne ||
             (is_active && !(is_zero(velocity) && !is_on(awaited) && is_zero(lanes.get(block.acceleration)) &&
                             lanes.is(block.request_kind, engine::Request::kNone))));
  }
}

// Returns the lanes whose strides it changed.
THRONG_INLINE Mask clip_stride(const BlockLanes& lanes, const engine::Block& block, engine::OwnMoves& moves,
                               Mask is_fitted, Vec2s& stride) {
  const engine::Constraints& constraints = *moves.constraints;
  const std::size_t count = constraints.count[lanes.first()];
  const Vec2s wanted = stride;
  const Vec2s moved =
      from_above(narrow(lanes.get(block.feet) - lanes.get(moves.start))) - lanes.get(constraints.push);
  const auto half_plane = [&](std::size_t i) THRONG_INLINED {
    const Vec2s toward = lanes.get(constraints.planes[i].toward);
    return collision::HalfSpace<Vec2, Floats>{
        -toward, min(dot(toward, moved) - lanes.get(constraints.planes[i].room), Floats(0))};
  };
  const Floats size = abs(wanted.x) + abs(wanted.y);
  constexpr float kMostRounding = 0.01F;  // cm; a stride on the navigation mesh has any length
  const Floats tolerance =
      select(is_fitted, min(size * Floats(engine::kSlideRounding), Floats(kMostRounding)),
             Floats(engine::Constraints::kEndless));
  const auto [nearest, is_feasible] = collision::nearest_within(wanted, count, half_plane, tolerance);
  const Mask is_hindered = !(is_feasible && nearest.x == wanted.x && nearest.y == wanted.y);
  if (!any(is_hindered)) return is_hindered;
  const Mask goes_on = is_feasible && length_squared(nearest) > square(size * Floats(engine::kLeastSlide));
  stride = select(is_hindered && !goes_on, Vec2s{0.0F, 0.0F}, nearest);

  Floats met[2] = {-1.0F, -1.0F};
  for (std::size_t i = count; i-- > 0;) {
    const collision::HalfSpace<Vec2, Floats> plane = half_plane(i);
    const Mask is_met = plane.shortfall(wanted) > tolerance && plane.shortfall(nearest) >= -tolerance;
    met[1] = select(is_met, met[0], met[1]);
    met[0] = select(is_met, Floats(static_cast<float>(i)), met[0]);
  }
  for (std::size_t i = 0; i < 2; ++i) {
    lanes.set(moves.clipped.plane[i], met[i]);
    moves.clipped.meets[i].add(lanes.first(), bits(is_hindered && met[i] >= Floats(0)));
  }
  lanes.set(moves.clipped.wanted, wanted);
  return is_hindered;
}

// For walkers whose slice is one stride, and for those on the navigation mesh.
inline void clip_strides(engine::Block& block, const engine::TickState& tick, engine::OwnMoves& moves) {
  engine::ClippedStrides& clipped = moves.clipped;
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Floats slice = lanes.get(tick.slice);
    const Vec2s velocity = from_above(lanes.get(block.velocity));
    Vec2s stride = (velocity + lanes.get(moves.constraints->push) * Floats(moves.per_second)) * slice;
    const Floats longest =
        lanes.parameters(&engine::Profile::stride).first * Floats(engine::kStridePerRadius);
    const Modes modes = lanes.modes();
    const Mask is_fitted = is_on(slice) && !lanes.is(block.placement, engine::Placement::kPinned) &&
                           (modes.is(engine::Mode::kNavWalking) ||
                            (modes.is(engine::Mode::kWalking) && length_squared(stride) <= square(longest)));
    clipped.fitted.add(first, bits(is_fitted));
    if (moves.constraints->count[first] > 0 && any(is_fitted)) {
      if (const Mask is_hindered = clip_stride(lanes, block, moves, is_fitted, stride); any(is_hindered)) {
        // A nudge adds no speed.
        Vec2s kept = stride * (Floats(1) / max(slice, Floats(engine::kLeastTime)));
        if (const Mask is_pushed = lanes.are_in(moves.constraints->pushed); any(is_pushed))
          kept = select(is_pushed, cap(kept, length(velocity)), kept);
        lanes.set(clipped.velocity_before, velocity);
        lanes.set(block.velocity.x, select(is_hindered, kept.x, velocity.x));
        lanes.set(block.velocity.y, select(is_hindered, kept.y, velocity.y));
        clipped.hindered.add(first, bits(is_hindered));
      }
    }
    lanes.set(clipped.stride, stride);
  }
}

}  // namespace throng::THRONG_ISA
