// Making for the next corner of a way, and remembering what a move has shown.
#pragma once

#include "engine/state/block_lanes.h"
#include "engine/steering/intent.h"

namespace throng::THRONG_ISA {

THRONG_INLINE Mask has_goal(const BlockLanes& lanes, const engine::Steering& steering) {
  return is_on(lanes.get(steering.route) + lanes.get(steering.has_destination));
}

THRONG_INLINE Vec3s to_corner(const BlockLanes& lanes, const engine::Block& block,
                              const engine::Steering& steering) {
  return narrow(lanes.get(steering.corner) - lanes.get(block.feet));
}

THRONG_INLINE void request(const BlockLanes& lanes, Mask who, const Vec2s& velocity, engine::Intent& intent) {
  lanes.set_where(who, intent.request, velocity.level());
  store_bytes(intent.request_kind + lanes.first(),
              select(who, Floats(static_cast<float>(engine::Request::kVelocity)),
                     load_whole(intent.request_kind + lanes.first())));
}

inline engine::RowSet note_progress(const engine::Block& block, float seconds, engine::Steering& steering,
                                    engine::RowSet& following, engine::RowSet& keeps_off_ledges) {
  engine::RowSet due;
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Doubles delay = load(steering.start_delay + first);
    const Mask waits = narrow(Vec3<Doubles>{delay, delay, delay}).x > Floats(engine::kLeastTime);
    for_each_lane(bits(waits), [&](std::size_t lane) {
      steering.start_delay[first + lane] = throng::max(steering.start_delay[first + lane] - seconds, 0.0);
    });
    const Mask is_bound = has_goal(lanes, steering) || !is_zero(lanes.get(steering.leg));
    keeps_off_ledges.add(first, bits(is_bound || is_on(lanes.get(steering.guard_left))));
    const Modes modes = lanes.modes();
    const Mask finds_way = modes.grounded() || modes.is(engine::Mode::kSwimming);
    const Mask follows = !waits && is_bound && !is_on(lanes.get(steering.travel)) &&
                         (finds_way || modes.is(engine::Mode::kFalling));
    if (!any(follows)) continue;
    following.add(first, bits(follows));
    const Floats plan_left = lanes.get(steering.plan_left) - Floats(seconds);
    lanes.set_where(follows, steering.plan_left, plan_left);
    const Vec3s way = flat(to_corner(lanes, block, steering));
    const Vec3s velocity = lanes.get(block.velocity);
    const Mask stops = is_on(lanes.get(steering.stops_at_corner));
    const Mask has_turned =
        !is_zero(lanes.get(steering.leg)) &&
        ((stops && length(way) < engine::corner_reach(velocity, seconds)) ||
         (!stops && engine::is_past_corner(way, lanes.get(steering.leg), velocity, seconds)));
    due.add(first, bits(follows && finds_way && (plan_left < Floats(0) || has_turned)));
  }
  return due;
}

inline void head_for_corners(const engine::Block& block, const engine::RowSet& following, float seconds,
                             engine::Steering& steering, engine::Intent& intent) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Mask heads = lanes.are_in(following) && !is_zero(lanes.get(steering.leg));
    if (!any(heads)) continue;
    const Vec2s way = from_above(to_corner(lanes, block, steering));
    const Vec2s heading = unit(way);
    lanes.set_where(
        heads, steering.way_left,
        lanes.get(steering.way_left) - dot(from_above(lanes.get(block.velocity)), heading) * Floats(seconds));
    const Floats limit = lanes.speed_limit() * (Floats(1) - lanes.get(steering.lingering));
    // However long the tick, it ends no more than a little past the corner.
    const Floats overrun =
        select(is_on(lanes.get(steering.stops_at_corner)), Floats(0), Floats(engine::kCornerReach));
    const Floats speed = min((length(way) + overrun) / Floats(seconds), limit);
    request(lanes, heads, heading * speed, intent);
  }
}

THRONG_INLINE Mask minds_stairs(const BlockLanes& lanes) {
  const auto [slows_in_crowds, time_gap, up_factor, down_factor] = lanes.parameters(&engine::Profile::pace);
  return !(up_factor == Floats(1) && down_factor == Floats(1));
}

inline engine::RowSet remember_moves(const engine::Block& block, const engine::OwnMoves& moves, float seconds,
                                     engine::Steering& steering) {
  constexpr float kGradeMemory = 60;  // cm; about two treads
  engine::RowSet due;
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    // The guard outlasts a change to a profile that does not steer, so it must run out there too.
    lanes.set(steering.guard_left, max(lanes.get(steering.guard_left) - Floats(seconds), Floats(0)));
    const Mask steers =
        (is_on(lanes.parameters(&engine::Profile::avoid).first + lanes.get(steering.pressing)) ||
         !is_zero(lanes.get(steering.wall))) &&
        mask_of(first_lanes(block.count - first));
    if (!any(steers)) continue;
    const Vec3s travel = narrow(lanes.get(block.feet) - lanes.get(moves.start));
    if (const Mask climbs = steers && lanes.modes().grounded() && minds_stairs(lanes); any(climbs)) {
      const Floats run = length(from_above(travel));
      const Floats grade = lanes.get(steering.grade);
      lanes.set_where(climbs, steering.grade,
                      grade + (travel.z - grade * run) / max(Floats(kGradeMemory), run));
    }
    Floats look_left = lanes.get(steering.look_left) - Floats(seconds);
    Floats wall_gap = lanes.get(steering.wall_gap) + dot(lanes.get(steering.wall), travel);
    if (const Mask met_wall = steers && lanes.are_in(moves.met_wall); any(met_wall)) {
      lanes.set_where(met_wall, steering.wall, unit(flat(lanes.get(moves.wall))));
      wall_gap = select(met_wall, Floats(0), wall_gap);
      look_left = select(met_wall, Floats(engine::kLookEvery), look_left);
    }
    lanes.set_where(steers, steering.look_left, look_left);
    lanes.set_where(steers, steering.wall_gap, wall_gap);
    due.add(first, bits(steers && look_left < Floats(0)));
  }
  return due;
}

}  // namespace throng::THRONG_ISA
