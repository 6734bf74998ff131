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

// Someone to go round, not to follow: one going another way, or for those who do not queue, one who is held
// up.
THRONG_INLINE Mask is_in_the_way(const RowLanes::Motion& other, const Vec2s& wish, Mask queues) {
  constexpr float kSameWayCosine = 0.1F;
  const Floats agreement = dot(wish, other.wish);
  return agreement * abs(agreement) <=
             Floats(square(kSameWayCosine)) * length_squared(wish) * length_squared(other.wish) ||
         (is_held_up(other) && !queues);
}

class Avoidance {
 public:
  static constexpr std::size_t kNeighbours = 6;

  THRONG_INLINE Avoidance(const Onlookers& lanes, const engine::Block& block,
                          const engine::Steering& steering, Mask who, const Vec2s& wish, Floats sight)
      : wish_(wish), speed_limit_(lanes.speed_limit()), next_sight_(sight * Floats(1.15F)) {
    constexpr float kWallHorizon = 0.3F;  // s
    constexpr float kHeadOnCosine = -0.9F;
    const Vec2s wall = from_above(lanes.get(steering.wall));
    planes_[0] = {wall, select(who && is_nonzero(wall),
                               max(lanes.get(steering.wall_gap), Floats(0)) * Floats(-1 / kWallHorizon),
                               Floats(collision::kUnbounded))};
    opposes_[0] = !has_goal(lanes, steering) && dot(wall, wish) < Floats(kHeadOnCosine) * length(wish);

    Floats keys[kNeighbours];
    find_nearest(lanes, who, sight, keys);
    next_sight_ =
        select(keys[kNeighbours - 1] < Floats(kNoKey), keys[kNeighbours - 1] * Floats(1.05F), next_sight_);
    const Vec2s velocity = from_above(lanes.get(block.velocity));
    const Floats mass = lanes.rows.rank().mass;
    const Floats per_horizon = lanes.parameters(&engine::Profile::avoid).fourth;
    const Mask queues = is_on(lanes.parameters(&engine::Profile::pace).second);
    // In two loops, so that one neighbour's roots need not wait for the next one's loads.
    struct Nearest {
      Sighting sighting;
      Vec2s velocity;
      Floats share;
    } nearest[kNeighbours];
    for (const Floats& key : keys) {
      if (!any(key < Floats(kNoKey))) break;
      const Spilled tags(key);
      std::uint32_t places[kLanes];
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        places[lane] =
            lanes.others.seen
                .places[__builtin_bit_cast(std::uint32_t, tags[lane]) & 0xFFU][lanes.first() + lane];
      const RowLanes others(lanes.others.rows, places);
      const Separations separation(lanes.own, others.capsule());
      const RowLanes::Motion motion = others.motion();
      const RowLanes::Rank rank = others.rank();
      nearest[count_ - 1] = {{separation.offset, length(separation.offset), separation.radii},
                             motion.velocity,
                             select(rank.avoids, engine::share_of(mass, rank.mass), Floats(1))};
      opposes_[count_++] = is_in_the_way(motion, wish, queues);
    }
    for (std::size_t i = 1; i < count_; ++i) {
      const auto& [other, other_velocity, share] = nearest[i - 1];
      const HalfPlane plane = half_plane_for(other, velocity, other_velocity, share, per_horizon);
      planes_[i] = {plane.normal, select(keys[i - 1] < Floats(kNoKey) && is_on(other.distance), plane.least,
                                         Floats(collision::kUnbounded))};
    }
  }

  // Just enough for its nearest neighbours.
  [[nodiscard]] THRONG_INLINE Floats next_sight() const { return next_sight_; }

  // Whoever is held up by oncomers bears right. So a symmetric meeting becomes a roundabout.
  [[nodiscard]] THRONG_INLINE Vec2s velocity() const {
    constexpr float kBearRight = 2;  // the steepest slope
    Floats blocked(0);
    for (std::size_t i = 0; i < count_; ++i) {
      const Floats loss = max(planes_[i].shortfall(wish_), Floats(0)) * -dot(planes_[i].normal, wish_);
      blocked = blocked + select(opposes_[i], max(loss, Floats(0)), Floats(0));
    }
    const Floats lost = saturated(blocked / max(length_squared(wish_), Floats(kTiny)));
    const Vec2s aside = cap(wish_ + wish_.to_the_right() * (lost * Floats(kBearRight)), length(wish_));
    // Where it cannot satisfy everyone, it satisfies the nearest.
    const auto plane_at = [&](std::size_t i) __attribute__((always_inline)) { return planes_[i]; };
    return cap(collision::nearest_within(aside, count_, plane_at, Floats(kTolerance)).point, speed_limit_);
  }

 private:
  static constexpr float kNoKey = 0x1p100F;
  static constexpr float kTolerance = 0.005F;  // cm/s

  // A key is a distance, as if the other were its own size, tagged with a slot. Slots are in order of id,
  // which so settles ties.
  THRONG_INLINE static void find_nearest(const Onlookers& lanes, Mask who, Floats sight,
                                         Floats (&keys)[kNeighbours]) {
    static_assert(engine::NeighbourList::kMost <= 256);
    for (Floats& key : keys) key = kNoKey;
    lanes.for_each_seen(
        who, [&](std::size_t slot, const RowLanes& /*others*/, const Separations& separation,
                 Mask exists) __attribute__((always_inline)) {
          const Floats distance = max(
              length(separation.offset) + (lanes.own.radius * Floats(2) - separation.radii), Floats(1e-3F));
          const Floats key = select(exists && distance <= sight,
                                    tagged(distance, static_cast<std::uint8_t>(slot)), Floats(kNoKey));
          for (std::size_t k = kNeighbours - 1; k > 0; --k) keys[k] = max(keys[k - 1], min(keys[k], key));
          keys[0] = min(keys[0], key);
        });
  }

  Vec2s wish_;
  Floats speed_limit_, next_sight_;
  HalfPlane planes_[kNeighbours + 1];  // the wall's first, then the nearest
  Mask opposes_[kNeighbours + 1];
  std::size_t count_ = 1;
};

}  // namespace throng::THRONG_ISA
