// How fast a pedestrian chooses to go, among people and on stairs.
#pragma once

#include "engine/steering/kernels/onlookers.h"
#include "simd/angles.h"

namespace throng::THRONG_ISA {

// How far (cm) a pedestrian looks to judge its pace.
inline constexpr float kPaceSight = 200;

// From 0 at `low` to 1 at `high`.
THRONG_INLINE Floats ramp(Floats value, float low, float high) {
  return saturated((value - Floats(low)) * Floats(1 / (high - low)));
}

// Of the free speed, at so many people a square metre. It is fitted so that a crowd keeps the speeds measured
// in corridors up to 3. Beyond that it follows Weidmann's curve (1993), but never stops.
THRONG_INLINE Floats share_at(Floats density) {
  constexpr float kDensities[] = {0.3F, 1.11F, 1.63F, 2.1F, 2.44F, 3.08F, 4, 5.4F};
  constexpr float kShares[] = {1, 0.85F, 0.7F, 0.41F, 0.27F, 0.21F, 0.14F, 0.06F};
  Floats share(kShares[0]);
  for (std::size_t i = 1; i < sizeof kShares / sizeof kShares[0]; ++i)
    share = share + ramp(density, kDensities[i - 1], kDensities[i]) * Floats(kShares[i] - kShares[i - 1]);
  return share;
}

// What a pedestrian makes of those around it, looking along `way`.
//
// Whoever has less far to go goes first. That orders everyone, so an arch at a door or a wall of oncomers
// always has a side that gives. One who steps back is then coming at those behind, who step back in turn.
struct Outlook {
  Vec2s way;
  Floats way_left;

  Floats density = 0.0F, oncoming = 0.0F;
  Floats gap = 1e30F;  // cm to the leader who holds it up most
  Vec2s retreat{0.0F, 0.0F};

  THRONG_INLINE void add(const Sighting& other, const Vec2s& wish, Mask goes_first, Mask exists) {
    // Whoever has farther to go steps away from someone this near (cm) who is coming at it or is abreast.
    constexpr float kElbowRoom = 15;
    constexpr float kAbreastCosine = -0.2F;
    constexpr float kSquarelyCosine = 0.3F;
    // Oncomers on this track (in clearances) are passed on the right, which sorts a counterflow into streams.
    constexpr float kOncomingCosine = -0.5F;
    constexpr float kOncomingLeft = 2;
    constexpr float kOncomingRight = 0.75F;
    // A leader is followed on a track, whose half-width is in clearances. One who is cutting in counts from
    // farther aside and is left more time, by these times the sine of the angle. That sets the flow at doors.
    constexpr float kTrack = 0.5F;
    constexpr float kMergingTrack = 3.5F;
    constexpr float kMergingTime = 3.3F;

    const Floats ahead = dot(other.offset, way);
    const Floats left = cross(way, other.offset);
    density = select(exists, density + weight_at(ahead, left, dot(wish, way) < Floats(0)), density);
    exists = exists && other.distance <= Floats(kPaceSight) && is_nonzero(wish);
    const Vec2s heading = unit(wish);
    const Vec2s away = -other.toward();
    const Floats urge = (Floats(1) - ramp(other.gap(), 0, kElbowRoom)) *
                        ramp(dot(heading, away), kAbreastCosine, kSquarelyCosine);
    retreat = select(exists && goes_first, retreat + away * urge, retreat);

    exists = exists && is_on(ahead);
    const Floats agreement = dot(heading, way);
    const Mask is_oncoming = agreement < Floats(kOncomingCosine) &&
                             left < Floats(kOncomingLeft) * other.clearance &&
                             left > Floats(-kOncomingRight) * other.clearance;
    oncoming = select(exists && is_oncoming, oncoming + (Floats(1) - other.distance * Floats(1 / kPaceSight)),
                      oncoming);

    const Floats leftward = cross(way, heading);
    const Floats merging =
        select(goes_first, max(select(is_on(left), -leftward, leftward), Floats(0)), Floats(0));
    const Mask leads = is_on(agreement) && (goes_first || is_on(dot(other.offset, heading))) &&
                       abs(left) < (Floats(kTrack) + Floats(kMergingTrack) * merging) * other.clearance;
    gap = select(exists && leads, min(gap, other.gap() / (Floats(1) + Floats(kMergingTime) * merging)), gap);
  }

  [[nodiscard]] THRONG_INLINE Vec2s velocity(Floats speed, Floats alone) const {
    constexpr float kKeepRight = 0.5F;  // slope, for an oncomer at no distance
    constexpr float kSteepestSwerve = 1.5F;
    constexpr float kRetreatShare = 0.4F;  // of the free speed
    const Floats slope = min(Floats(kKeepRight) * oncoming, Floats(kSteepestSwerve));
    const Vec2s back = cap(retreat, Floats(1));
    return unit(way + way.to_the_right() * slope) * (speed * (Floats(1) - length(back))) +
           back * (Floats(kRetreatShare) * alone);
  }

 private:
  // Density is judged over a disc a little ahead, with weights that fall to nothing at its rim.
  THRONG_INLINE static Floats weight_at(Floats ahead, Floats left, Mask is_oncomer) {
    constexpr float kDiscAhead = 25;    // cm
    constexpr float kDiscRadius = 120;  // cm
    static_assert(kDiscAhead + kDiscRadius <= kPaceSight);
    constexpr float kUncounted = 1.18F;     // makes up for the walker's own place in the disc
    constexpr float kOncomerWeight = 0.5F;  // they will soon be past
    constexpr float kPerWeight = kUncounted * 2e4F / (static_cast<float>(kPi) * kDiscRadius * kDiscRadius);
    const Floats inside = Floats(1) - (square(ahead - Floats(kDiscAhead)) + square(left)) *
                                          Floats(1 / (kDiscRadius * kDiscRadius));
    return max(inside, Floats(0)) *
           select(is_oncomer, Floats(kPerWeight * kOncomerWeight), Floats(kPerWeight));
  }
};

THRONG_INLINE Mask minds_people(const BlockLanes& lanes) {
  const auto [slows_in_crowds, time_gap, up_factor, down_factor] = lanes.parameters(&engine::Profile::pace);
  return is_on(slows_in_crowds + time_gap);
}

// The speed to take along the unit vector `heading`, for those who would go at `free_speed` alone on the
// level. For one with a goal, it also leaves the swerve and crowding that act on its way in the next tick.
THRONG_INLINE Floats chosen_pace(const Onlookers& lanes, const engine::Block& block, Mask who,
                                 const Vec2s& heading, Floats free_speed, float seconds,
                                 engine::Steering& steering) {
  constexpr float kGentlestStairs = 0.1F;
  constexpr float kFullStairs = 0.35F;
  // So that two who each take the other for the leader do not wait for ever.
  constexpr float kCreepShare = 0.05F;
  constexpr float kCrowdingMemory = 2;  // s
  constexpr float kCrowdedShare = 0.5F;
  const auto [slows_in_crowds, time_gap, up_factor, down_factor] = lanes.parameters(&engine::Profile::pace);
  const Floats grade = lanes.get(steering.grade);
  const Floats alone =
      free_speed * (Floats(1) + ramp(abs(grade), kGentlestStairs, kFullStairs) *
                                    (select(is_on(grade), up_factor, down_factor) - Floats(1)));
  who = who && minds_people(lanes);
  if (!any(who)) return alone;

  // The heading of one who is finding its way already holds its last swerve.
  const Mask finds_way =
      who && !is_zero(lanes.get(steering.leg)) && is_zero(flat(lanes.get(block.acceleration)));
  Outlook outlook{select(finds_way, unit(from_above(to_corner(lanes, block, steering))), heading),
                  lanes.get(steering.way_left)};
  lanes.for_each_seen(
      who, [&](const RowLanes& others, Mask exists) __attribute__((always_inline)) {
        outlook.add(Sighting::of({lanes.own, others.capsule()}), others.motion().wish,
                    others.rank().way_left < outlook.way_left, exists);
      });
  Floats speed = select(is_on(slows_in_crowds), alone * share_at(outlook.density), alone);
  speed = select(is_on(time_gap), min(speed, outlook.gap / max(time_gap, Floats(1e-6F))), speed);
  speed = max(speed, Floats(kCreepShare) * alone);

  const Vec2s velocity = outlook.velocity(speed, alone);
  lanes.set_where(finds_way, steering.swerve, (unit(velocity) - outlook.way).level());
  const Floats crowding = lanes.get(steering.crowding);
  const Floats held_up = Floats(1) - ramp(speed / max(alone, Floats(kTiny)), kCrowdedShare, 1);
  lanes.set_where(finds_way, steering.crowding,
                  crowding + (held_up - crowding) * Floats(throng::min(seconds / kCrowdingMemory, 1.0F)));
  return select(finds_way, max(dot(velocity, heading), Floats(0)), select(who, speed, alone));
}

}  // namespace throng::THRONG_ISA
