// How a pedestrian walks among people and on stairs, with one in each lane.
//
// It is the anticipation velocity model (Xu, Chraibi and Seyfried, 2021): each turns aside from where the
// others are about to be, and keeps a time gap to the nearest in its track. As in continuum models (Hughes,
// 2002), the density ahead also limits its speed, and turns it to the emptier side. docs/pedestrians.md says
// what the numbers were fitted to.
#pragma once

#include "engine/steering/kernels/onlookers.h"
#include "simd/angles.h"

namespace throng::THRONG_ISA {

// Density is judged over a disc ahead, with weights that fall to nothing at its rim. It just reaches the
// walker. The radius is in cm.
inline constexpr float kDiscRadius = 60;

// How far (cm) it looks.
THRONG_INLINE Floats pace_sight(const BlockLanes& lanes) {
  const Floats time_gap = lanes.parameters(&engine::Profile::pace).second;
  const Floats radius = lanes.parameters(&engine::Profile::crowd).first;
  return max(Floats(2 * kDiscRadius), radius * Floats(2) + time_gap * lanes.speed_limit());
}

// Of the free speed, at so many others a square metre.
THRONG_INLINE Floats share_at(Floats density) {
  constexpr float kDensities[] = {1, 1.8F, 2.15F, 4.5F, 7};
  constexpr float kShares[] = {1, 0.9F, 0.24F, 0.12F, 0.03F};
  Floats share(kShares[0]);
  for (std::size_t i = 1; i < sizeof kShares / sizeof kShares[0]; ++i)
    share = share + ramp(density, kDensities[i - 1], kDensities[i]) * Floats(kShares[i] - kShares[i - 1]);
  return share;
}

// What a pedestrian makes of those around it.
struct Outlook {
  Vec2s way, facing;  // unit vectors: as it wishes, and as it walks
  Vec2s velocity;
  Floats free_speed, per_free_speed, horizon, claim;
  Floats track;   // its half-width, in clearances
  Mask has_room;  // to overtake

  Floats weight = 0.0F;    // of those in the disc who are not oncoming
  Floats gap = 1e30F;      // cm to the nearest in its track
  Floats leftward = 0.0F;  // the slope at which it would turn from its way

  THRONG_INLINE void add(const Sighting& other, const RowLanes::Motion& motion, Floats other_claim,
                         Mask exists) {
    constexpr float kSpreading = 0.02F;  // slope, for each cm that someone in the disc is to one side

    const Floats ahead = dot(other.offset, way);
    const Floats left = cross(way, other.offset);
    const Floats agreement = dot(motion.wish, way) * per_free_speed;
    const Floats inside = Floats(1) - (square(ahead - Floats(kDiscRadius)) + square(left)) *
                                          Floats(1 / (kDiscRadius * kDiscRadius));
    const Floats counted = select(exists, max(inside, Floats(0)), Floats(0));
    weight = select(agreement < Floats(0), weight, weight + counted);

    // Of two who cut in on each other, one must go first.
    const Mask defers =
        abs(other_claim) > claim && is_on(agreement) && dot(other.offset, motion.wish) < Floats(0);
    const Floats in_front = dot(other.offset, facing);
    const Mask is_in_track = is_on(in_front) && abs(cross(facing, other.offset)) < other.clearance * track;
    gap = select(exists && is_in_track && !defers, min(gap, other.gap()), gap);

    const Floats turned =
        leftward - counted * left * Floats(kSpreading) +
        select(is_on(max(ahead, in_front)), turn_from(other, motion, left, agreement), Floats(0));
    leftward = select(exists, turned, leftward);
  }

  [[nodiscard]] THRONG_INLINE Floats density() const {
    return weight * Floats(2e4F / (static_cast<float>(kPi) * (kDiscRadius * kDiscRadius)));
  }

 private:
  [[nodiscard]] THRONG_INLINE Floats turn_from(const Sighting& other, const RowLanes::Motion& motion,
                                               Floats left, Floats agreement) const {
    constexpr float kStrength = 3.5F;
    constexpr float kRange = 18;  // cm
    constexpr float kFreeShare = 0.9F;
    constexpr float kOvertakingTime = 3;  // s
    const Floats oncoming = clamp(-agreement, Floats(-1), Floats(1));
    const Floats closing = dot(velocity - motion.velocity, other.offset) / max(other.distance, Floats(kTiny));
    // One who is slow by choice is overtaken, where one who is held up is queued behind.
    const Mask is_free = has_room && is_on(agreement) &&
                         dot(motion.velocity, motion.wish) > Floats(kFreeShare) * length_squared(motion.wish);
    const Floats gain =
        select(is_free, (free_speed - dot(motion.velocity, way)) * Floats(kOvertakingTime), Floats(-1e30F));
    const Floats left_then = left + cross(way, motion.velocity) * horizon;
    const Floats gap_then =
        max(max(other.gap() - max(closing * horizon, gain), abs(left_then) - other.clearance), Floats(0));
    // Like the model's exponential, but it ends.
    const Floats nearness = square(square(max(Floats(1) - gap_then * Floats(1 / kRange), Floats(0))));
    const Floats turn = nearness * (Floats(1.5F * kStrength) + oncoming * Floats(0.5F * kStrength));
    return select(left_then < Floats(0), turn, -turn);
  }
};

THRONG_INLINE Mask minds_people(const BlockLanes& lanes) {
  const auto [slows_in_crowds, time_gap, up_factor, down_factor] = lanes.parameters(&engine::Profile::pace);
  return is_on(slows_in_crowds + time_gap);
}

THRONG_INLINE Floats share_on_stairs(const BlockLanes& lanes, const engine::Steering& steering) {
  constexpr float kGentlestStairs = 0.1F;
  constexpr float kFullStairs = 0.35F;
  const auto [slows_in_crowds, time_gap, up_factor, down_factor] = lanes.parameters(&engine::Profile::pace);
  const Floats grade = lanes.get(steering.grade);
  return Floats(1) + ramp(abs(grade), kGentlestStairs, kFullStairs) *
                         (select(is_on(grade), up_factor, down_factor) - Floats(1));
}

// It swerves no farther into a wall that it touches than its way leads.
THRONG_INLINE Vec2s facing_of(const BlockLanes& lanes, const engine::Steering& steering, const Vec2s& way,
                              const Vec2s& swerve) {
  const Vec2s wall = touched_wall(lanes, steering);
  const Vec2s facing = way + swerve;
  return unit(facing - wall * min(dot(facing, wall) - min(dot(way, wall), Floats(0)), Floats(0)));
}

// The velocity for those who would take `wish` if they were alone. Only those who `turn` leave its line.
THRONG_INLINE Vec2s paced(const Onlookers& lanes, const engine::Block& block, Mask who, Mask turn,
                          const Vec2s& wish, Floats claim, float seconds, engine::Steering& steering) {
  // So that two who each wait for the other come to touch, and take turns.
  constexpr float kCreepShare = 0.03F;
  constexpr float kTrackPerSecond = 0.68F;  // clearances; who keeps a longer gap also keeps wider
  constexpr float kFewInSight = 2;
  constexpr float kReactionTime = 0.2F;   // s
  constexpr float kSteepestTurn = 0.55F;  // slope
  const auto [slows_in_crowds, time_gap, up_factor, down_factor] = lanes.parameters(&engine::Profile::pace);
  const Floats alone = length(wish);
  const Floats per_speed = Floats(1) / max(alone, Floats(kTiny));
  const Vec2s way = wish * per_speed;
  const Vec2s swerve = select(turn, from_above(lanes.get(steering.swerve)), Vec2s{0.0F, 0.0F});
  Outlook outlook{way,
                  facing_of(lanes, steering, way, swerve),
                  from_above(lanes.get(block.velocity)),
                  alone,
                  per_speed,
                  Floats(1) / lanes.parameters(&engine::Profile::avoid).fourth,
                  claim,
                  min(time_gap * Floats(kTrackPerSecond), Floats(1.25F)),
                  lanes.get(lanes.others.neighbours.seen.count) <= Floats(kFewInSight)};
  lanes.for_each_seen(who, [&](const RowLanes& others, Mask exists) THRONG_INLINED {
    outlook.add(Sighting::of({lanes.own, others.capsule()}), others.motion(), others.rank().claim, exists);
    lanes.others.prefetcher.advance();
  });
  Floats speed = select(is_on(slows_in_crowds), alone * share_at(outlook.density()), alone);
  // It reacts a tick late, which makes up part of the gap.
  const Floats kept_time = max(time_gap - Floats(seconds), max(time_gap * Floats(0.5F), Floats(1e-6F)));
  speed = select(is_on(time_gap), min(speed, outlook.gap / kept_time), speed);
  speed = max(speed, Floats(kCreepShare) * alone);
  note(lanes, who && speed < alone * Floats(0.5F), engine::kMetSomeone, steering);

  const Vec2s target = unit(way - way.to_the_right() * clamp(outlook.leftward, Floats(-kSteepestTurn),
                                                             Floats(kSteepestTurn))) -
                       way;
  lanes.set_where(who && turn, steering.swerve,
                  (swerve + (target - swerve) * Floats(throng::min(seconds / kReactionTime, 1.0F))).level());
  return select(who && (turn || speed < alone), outlook.facing * speed, wish);
}

}  // namespace throng::THRONG_ISA
