// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), with a character in each
// lane.
#pragma once

#include "collision/half_spaces.h"
#include "engine/steering/kernels/onlookers.h"

namespace throng::THRONG_ISA {

using HalfPlane = collision::HalfSpace<Vec2, Floats>;

// The velocities that take a `share` of the avoiding of one neighbour.
THRONG_INLINE HalfPlane half_plane_for(const Sighting& other, const Vec2s& velocity,
                                       const Vec2s& other_velocity, Floats share, Floats per_horizon) {
  constexpr float kPersonalSpace = 1;  // cm
  const Vec2s& offset = other.offset;
  const Vec2s closing = velocity - other_velocity;
  const Floats distance_squared = max(square(other.distance), Floats(kTiny));
  // Those that touch count as just apart: parting them is the Constraints stage's work.
  const Floats clearance = min(other.clearance + Floats(kPersonalSpace), other.distance * Floats(0.999F));

  // The obstacle is a cone with its tip cut off by a circle. A tie between its sides goes to the right.
  const Vec2s from_circle = closing - offset * per_horizon;
  const Floats along = dot(from_circle, offset);
  const Floats size_squared = length_squared(from_circle);
  const Mask nearest_is_circle = along < Floats(0) && square(along) > square(clearance) * size_squared;
  const Floats root =
      sqrt(select(nearest_is_circle, max(size_squared, Floats(kTiny)), distance_squared - square(clearance)));
  const Vec2s outward =
      offset.to_the_right() * select(dot(from_circle, offset.to_the_right()) < Floats(0), -root, root) -
      offset * clearance;
  const Vec2s normal = select(nearest_is_circle, from_circle, outward) *
                       (Floats(1) / select(nearest_is_circle, root, distance_squared));
  const Floats change = select(nearest_is_circle, clearance * per_horizon - root, -dot(normal, closing));
  return {normal, dot(normal, velocity) + share * change};
}

// Someone in the way is gone round, not followed. That is one going another way, or for those who do not
// queue, one who is held up.
inline constexpr float kInTheWay = 1, kOncoming = 2;

THRONG_INLINE Floats opposition_of(const RowLanes::Motion& other, const Vec2s& wish, Mask queues) {
  constexpr float kSameWayCosine = 0.1F;
  constexpr float kOncomingCosine = -0.5F;
  const Floats agreement = dot(wish, other.wish) * abs(dot(wish, other.wish));
  const Floats most = length_squared(wish) * length_squared(other.wish);
  const Mask is_in_the_way =
      agreement <= Floats(square(kSameWayCosine)) * most || (is_held_up(other) && !queues);
  return select(agreement < Floats(-square(kOncomingCosine)) * most, Floats(kOncoming),
                select(is_in_the_way, Floats(kInTheWay), Floats(0)));
}

class Avoidance {
 public:
  static constexpr std::size_t kNeighbours = engine::Nearest::kCount;

  THRONG_INLINE Avoidance(const Onlookers& lanes, const engine::Block& block,
                          const engine::Steering& steering, Mask who, const Vec2s& wish, Floats sight)
      : wish_(wish),
        velocity_(from_above(lanes.get(block.velocity))),
        speed_limit_(lanes.speed_limit()),
        next_sight_(sight * Floats(1.15F)) {
    constexpr float kWallHorizon = 0.3F;  // s
    constexpr float kHeadOnCosine = -0.9F;
    const Vec2s wall = from_above(lanes.get(steering.wall));
    planes_[0] = {wall, select(who && is_nonzero(wall),
                               max(lanes.get(steering.wall_gap), Floats(0)) * Floats(-1 / kWallHorizon),
                               Floats(collision::kUnbounded))};
    opposes_[0] = select(!has_goal(lanes, steering) && dot(wall, wish) < Floats(kHeadOnCosine) * length(wish),
                         Floats(kOncoming), Floats(0));

    const engine::Nearest& found = lanes.others.neighbours.nearest;
    const auto exists = [&](std::size_t k) THRONG_INLINED {
      return who && lanes.get(found.distance_squared[k]) < square(sight);
    };
    next_sight_ =
        select(exists(kNeighbours - 1),
               sqrt(lanes.get(found.distance_squared[kNeighbours - 1])) * Floats(1.05F), next_sight_);
    first_ = any(planes_[0].least > Floats(collision::kUnbounded)) ? 0 : 1;
    const Floats mass = lanes.rows.rank().mass;
    const Floats per_horizon = lanes.parameters(&engine::Profile::avoid).fourth;
    const Mask queues = is_on(lanes.parameters(&engine::Profile::pace).second);
    // In two loops, so that one neighbour's roots need not wait for the next one's loads.
    struct Nearest {
      Sighting sighting;
      Vec2s velocity;
      Floats share;
    } nearest[kNeighbours];
    while (count_ <= kNeighbours && any(exists(count_ - 1))) {
      const RowLanes others(lanes.others.rows, found.places[count_ - 1] + lanes.first());
      const RowLanes::Motion motion = others.motion();
      const RowLanes::Rank rank = others.rank();
      nearest[count_ - 1] = {Sighting::of({lanes.own, others.capsule()}), motion.velocity,
                             select(rank.avoids, engine::share_of(mass, rank.mass), Floats(1))};
      lanes.others.prefetcher.advance();
      opposes_[count_++] = opposition_of(motion, wish, queues);
    }
    for (std::size_t i = 1; i < count_; ++i) {
      const auto& [other, other_velocity, share] = nearest[i - 1];
      lanes.others.prefetcher.advance();
      const HalfPlane plane = half_plane_for(other, velocity_, other_velocity, share, per_horizon);
      planes_[i] = {plane.normal, select(exists(i - 1) && is_on(other.distance), plane.least,
                                         Floats(collision::kUnbounded))};
    }
  }

  // Just enough for its nearest neighbours.
  [[nodiscard]] THRONG_INLINE Floats next_sight() const { return next_sight_; }

  // Where it cannot satisfy everyone, it satisfies the nearest. Whoever loses ground to oncomers, or is all
  // but stopped by those in its way, then steps to the right whatever they do. So a symmetric meeting becomes
  // a roundabout, and an arch comes apart.
  [[nodiscard]] THRONG_INLINE Vec2s velocity() const {
    // As shares of the speed that it would like.
    constexpr float kStepFromOncomers = 0.5F;
    constexpr float kStepFromStandstill = 0.75F;
    constexpr float kStalledBelow = 0.6F;
    const auto plane_at = [&](std::size_t i) THRONG_INLINED { return planes_[first_ + i]; };
    const Vec2s allowed =
        collision::nearest_within(wish_, count_ - first_, plane_at, Floats(kTolerance)).point;
    Floats opposition(0);
    for (std::size_t i = first_; i < count_; ++i)
      opposition =
          max(opposition, select(planes_[i].shortfall(wish_) > Floats(kTolerance), opposes_[i], Floats(0)));
    const Floats per_wish = Floats(1) / max(length_squared(wish_), Floats(kTiny));
    const Floats lost = saturated(Floats(1) - dot(allowed, wish_) * per_wish);
    const Floats stalled =
        saturated(Floats(1) - sqrt(length_squared(velocity_) * per_wish) * Floats(1 / kStalledBelow));
    const Floats step = max(select(is_on(opposition), stalled * Floats(kStepFromStandstill), Floats(0)),
                            select(opposition == Floats(kOncoming), Floats(kStepFromOncomers), Floats(0)));
    const Vec2s stepped = allowed + wish_.to_the_right() * (lost * step);
    return cap(collision::nearest_within(stepped, 1 - first_, plane_at, Floats(kTolerance)).point,
               speed_limit_);
  }

 private:
  static constexpr float kTolerance = 0.005F;  // cm/s

  Vec2s wish_, velocity_;
  Floats speed_limit_, next_sight_;
  HalfPlane planes_[kNeighbours + 1];  // the wall's first, then the nearest
  Floats opposes_[kNeighbours + 1];
  std::size_t first_ = 0, count_ = 1;  // the wall is left out if nobody has one
};

}  // namespace throng::THRONG_ISA
