// Who goes first among those who touch, with a character in each lane.
//
// Each keeps a little clear of those with a better claim, and of where they mean to go. One who is pushed in
// this way drops its own wish and takes over the claim, so that those behind it give way in turn. That is
// priority inheritance (Okumura, Machida, Défago and Tamura, 2019), one link in each tick. The idle are
// walked round at first, and make way once they are asked.
#pragma once

#include "collision/half_spaces.h"
#include "engine/steering/kernels/onlookers.h"

namespace throng::THRONG_ISA {

// cm; those who are nearer than this to each other count as touching.
THRONG_INLINE Floats elbow_room(const BlockLanes& lanes, float seconds) {
  constexpr float kLeast = 0.6F, kMost = 1.5F;  // radii
  constexpr float kTicks = 1.5F;
  const Floats radius = lanes.parameters(&engine::Profile::crowd).first;
  return clamp(lanes.speed_limit() * Floats(seconds * kTicks), radius * Floats(kLeast),
               radius * Floats(kMost));
}

// The cosine, to its wish, within which others are in someone's way. A shallow wedge is enough to stop one
// dead.
THRONG_INLINE Floats least_in_the_way(const Vec2s& velocity, const Vec2s& wish) {
  constexpr float kStopped = 0.02F;  // of its wish
  constexpr float kCosine = 0.3F;
  return select(length_squared(velocity) < length_squared(wish) * Floats(kStopped * kStopped), Floats(0),
                Floats(kCosine));
}

// What a character means to do in this tick.
struct Plan {
  Vec2s velocity;
  // These two are published.
  Vec2s wish;
  Floats claim;
};

// Those whom it touches.
class Traffic {
 public:
  // `way` is where it would go, at any length.
  THRONG_INLINE Traffic(const Onlookers& lanes, const engine::Block& block, Mask who, const Vec2s& way,
                        Floats claim, float seconds)
      : way_(unit(way)),
        least_ahead_(least_in_the_way(from_above(lanes.get(block.velocity)), way)),
        claim_(claim),
        last_claim_(min(abs(lanes.rows.rank().claim), claim)),
        mob_(abs(lanes.get(block.steering->mob))),
        priority_(lanes.rows.rank().priority()),
        radius_(lanes.own.radius),
        per_second_(1 / throng::max(kSettlingTime, 2 * seconds)),
        keeps_gap_(is_on(lanes.parameters(&engine::Profile::pace).second)) {
    const Vec2s wall = touched_wall(lanes, *block.steering);
    slide_ = unit(way_ - wall * min(dot(way_, wall), Floats(0)));
    const Floats room = elbow_room(lanes, seconds);
    for_each_neighbour(lanes.others.rows, lanes.others.neighbours.close, lanes.first(), who,
                       [&](const RowLanes& others, Mask exists) THRONG_INLINED {
                         const Separations separation(lanes.own, others.capsule());
                         exists = exists && separation.is_within(room) && separation.vertical_gap < Floats(0);
                         if (!any(exists)) return;
                         const Sighting sighting = Sighting::of(separation);
                         const RowLanes::Rank rank = others.rank();
                         const Other other{sighting.offset, -sighting.toward(), sighting.gap(),
                                           priority_ - rank.priority(), rank};
                         const RowLanes::Motion motion = others.motion();
                         defer_to(other, motion, exists && rank.collides);
                         look_at(other, motion.wish, exists && rank.collides);
                       });
  }

  // So that a push is passed on along a wall, and not lost in it.
  THRONG_INLINE void add_wall(Mask who, const Vec2s& normal, Floats gap) {
    planes_[count_++] = {
        normal, select(who, max(gap, Floats(0)) * Floats(-per_second_), Floats(collision::kUnbounded))};
  }

  // Near to `velocity`, and out of the way of those who go first. Between two who push, no velocity is, so it
  // takes a few projections and not the exact solver, which would ignore one of them.
  [[nodiscard]] THRONG_INLINE Vec2s giving_way(Vec2s velocity) const {
    constexpr int kSweeps = 3;
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (std::size_t i = 0; i < count_; ++i) {
        const Floats shortfall = planes_[i].shortfall(velocity);
        velocity = select(is_on(shortfall), velocity + planes_[i].normal * shortfall, velocity);
      }
    }
    return velocity;
  }

  Floats inherited = engine::kNoClaim;  // the best claim of those who push it
  // The unit vector along whoever stands most in its way, or zero.
  Vec2s tangent{0.0F, 0.0F};
  // Who is in its way: one to wait for, one who should give way, one who will not, or one of its own mob.
  Mask queues = mask_of(0), presses = mask_of(0), meets_stander = mask_of(0), meets_mob = mask_of(0);
  Vec2s to_mob{0.0F, 0.0F};   // the nearest such
  Mask cuts_in = mask_of(0);  // it presses on one whom it does not merely follow

 private:
  static constexpr float kSameWayCosine = 0.9F;
  static constexpr float kSettlingTime = 0.1F;  // s in which it restores its slack

  struct Other {
    Vec2s offset, away;
    Floats gap;
    Floats lead;  // of its own priority over the other's
    RowLanes::Rank rank;

    [[nodiscard]] THRONG_INLINE Mask is_going() const { return abs(rank.claim) < Floats(engine::kNoClaim); }
    [[nodiscard]] THRONG_INLINE Mask goes_before(Floats claim) const {
      return lead < Floats(0) || (lead == Floats(0) && abs(rank.claim) < claim);
    }
  };

  THRONG_INLINE void defer_to(const Other& other, const RowLanes::Motion& motion, Mask exists) {
    constexpr float kSlack = 0.2F;      // radii
    constexpr float kLeastPush = 0.5F;  // radii a second
    constexpr float kAside = 0.2F;      // slope
    // Those to whom it has passed a claim on must not pass it back.
    const Mask defers = exists && other.is_going() && other.goes_before(last_claim_) &&
                        (other.rank.claim < Floats(0) || claim_ < Floats(engine::kNoClaim));
    const Floats push = dot(motion.wish, other.away);
    const Floats speed = length(motion.wish);
    // One in a file is not hurried from behind.
    const Mask is_in_file = keeps_gap_ && min(push, dot(motion.wish, way_)) > speed * Floats(kSameWayCosine);
    const Mask pushes = defers && !is_in_file &&
                        push > least_in_the_way(motion.velocity, motion.wish) * speed &&
                        speed > radius_ * Floats(kLeastPush);
    // Off the other's track, and on a tie so that both keep right.
    const Vec2s aside = other.away.to_the_right() *
                        select(cross(motion.wish, other.away) < Floats(0), Floats(kAside), Floats(-kAside));
    const Floats pace = select(pushes, push, min(max(push, dot(motion.velocity, other.away)), Floats(0)));
    planes_[count_++] = {
        select(pushes, (other.away + aside) * Floats(1 / throng::sqrt(1 + kAside * kAside)), other.away),
        select(defers, pace + (radius_ * Floats(kSlack) - other.gap) * Floats(per_second_),
               Floats(collision::kUnbounded))};
    inherited = select(
        pushes, min(inherited, select(other.lead == Floats(0), abs(other.rank.claim), Floats(0))), inherited);
  }

  THRONG_INLINE void look_at(const Other& other, const Vec2s& wish, Mask exists) {
    constexpr float kHeadOn = 0.01F;  // sine; it passes on the right
    const Floats ahead = -min(dot(way_, other.away), dot(slide_, other.away));
    const Mask is_in_mob = other.rank.claim == mob_ && is_on(mob_);
    const Mask is_nearest = exists && is_in_mob && is_on(ahead) &&
                            (!meets_mob || length_squared(other.offset) < length_squared(to_mob));
    to_mob = select(is_nearest, other.offset, to_mob);
    meets_mob = meets_mob || is_nearest;
    exists = exists && ahead > least_ahead_;
    const Mask goes_first =
        other.goes_before(claim_) || other.rank.mass >= Floats(engine::PublishedRow::kImmovable);
    queues = queues || (exists && goes_first && other.is_going());
    presses = presses || (exists && !goes_first);

    // One who has taken over its claim goes its way only because it presses.
    const Mask follows = is_on(least_ahead_) && abs(other.rank.claim) > claim_ + radius_ * Floats(2) &&
                         dot(wish, way_) > length(wish) * Floats(kSameWayCosine);
    cuts_in = cuts_in || (exists && !goes_first && !follows);
    meets_stander = meets_stander || (exists && goes_first && !other.is_going() && !is_in_mob);
    const Mask blocks = exists && ahead > most_ahead_ && !other.is_going();
    most_ahead_ = select(blocks, ahead, most_ahead_);
    tangent = select(
        blocks,
        other.away.to_the_right() * select(cross(way_, other.away) > Floats(kHeadOn), Floats(1), Floats(-1)),
        tangent);
  }

  Vec2s way_, slide_;  // unit vectors; the second is along any wall that it touches
  Floats least_ahead_, claim_, last_claim_, mob_, priority_, radius_;
  float per_second_;
  Mask keeps_gap_;
  Floats most_ahead_ = 0.0F;
  std::size_t count_ = 0;
  collision::HalfSpace<Vec2, Floats> planes_[engine::NeighbourList::kMost + 1];
};

// Tells the wayfinder what has held travellers up.
THRONG_INLINE void note_traffic(const BlockLanes& lanes, const Traffic& traffic, Mask travels,
                                Mask is_hindered, engine::Steering& steering) {
  constexpr float kStuck = 0.7F;
  const Mask is_stuck = travels && lanes.get(steering.crowding) > Floats(kStuck);
  const Mask is_first = !traffic.queues && traffic.inherited == Floats(engine::kNoClaim);
  note(lanes, travels && (is_hindered || traffic.meets_mob), engine::kMetSomeone, steering);
  note(lanes, travels && traffic.meets_mob, engine::kMetMob, steering);
  const Spilled3 to_mob(traffic.to_mob.level());
  for_each_lane(bits(travels && traffic.meets_mob), [&](std::size_t lane) {
    if (engine::Journey* journey = steering.journey[lanes.first() + lane].get())
      journey->to_mob = to_mob[lane];
  });
  note(lanes, is_stuck && traffic.presses && is_first, engine::kAskedInVain, steering);
  note(lanes, is_stuck && traffic.meets_stander, engine::kMetStander, steering);
}

// Of those who take turns, all but the idle whom nobody near could be asking. It would do nothing to them.
THRONG_INLINE Mask has_turn_to_take(const Onlookers& lanes, const engine::Steering& steering, Mask who,
                                    Mask is_idle) {
  const Mask is_settled = who && is_idle && !is_on(lanes.get(steering.pressing)) &&
                          !(is_on(lanes.get(steering.mob)) && is_on(lanes.get(steering.route)));
  Mask is_asked = mask_of(0);
  for_each_neighbour(lanes.others.rows, lanes.others.neighbours.close, lanes.first(), is_settled,
                     [&](const RowLanes& others, Mask exists) THRONG_INLINED {
                       is_asked = is_asked || (exists && others.rank().claim < Floats(0));
                     });
  return is_asked || (who && !is_settled);
}

// For `who`, of whom some are travellers. One that the host drives only asks. Few groups need it, so it is
// kept out of their loop.
THRONG_NOINLINE inline void take_turns(const Onlookers& lanes, const engine::Block& block, Mask who,
                                       Mask travels, float seconds, engine::Steering& steering, Plan& plan) {
  constexpr float kPatience = 0.2F;  // s before it asks
  constexpr float kFreed = 0.2F;
  constexpr float kPressShare = 0.35F;  // of its speed
  constexpr float kLinkCost = 0.5F;     // radii, so that a claim that goes round in a ring dies out
  constexpr float kLastStretch = 3;     // radii, on which going round would only orbit the goal
  const Floats mob = lanes.get(steering.mob);
  // A follower who is crowded out rests for as long as someone is between it and its corner.
  const Mask is_crowded_out = who && is_on(mob) && is_on(lanes.get(steering.route)) &&
                              !is_on(lanes.get(steering.has_caught_up) + lanes.get(steering.cause));
  Vec2s way = plan.wish;
  if (any(is_crowded_out)) way = select(is_crowded_out, from_above(to_corner(lanes, block, steering)), way);
  Traffic traffic(lanes, block, who, way, plan.claim, seconds);
  const Mask is_blocked = traffic.queues || traffic.presses || traffic.meets_stander;
  lanes.set_where(is_crowded_out && !is_blocked && !traffic.meets_mob, steering.mob, -mob);

  const Mask defers = travels || (who && !is_nonzero(plan.wish));
  const Mask is_pushed = defers && traffic.inherited < Floats(engine::kNoClaim);
  const Mask is_hindered = is_pushed || (is_blocked && !is_crowded_out);
  const Mask is_held = is_pushed || (is_hindered && lanes.get(steering.crowding) > Floats(kFreed));
  const Floats pressing =
      clamp(lanes.get(steering.pressing) + select(is_held, Floats(seconds), Floats(-seconds / 2)), Floats(0),
            Floats(2 * kPatience));
  lanes.set_where(who, steering.pressing, pressing);
  note_traffic(lanes, traffic, travels, is_hindered, steering);

  traffic.add_wall(is_hindered, from_above(lanes.get(steering.wall)), lanes.get(steering.wall_gap));
  const Vec2s least = plan.wish * Floats(kPressShare);
  const Mask leans =
      travels && traffic.cuts_in && !traffic.queues && length_squared(plan.velocity) < length_squared(least);
  const Vec2s own = select(is_pushed, Vec2s{0.0F, 0.0F}, select(leans, least, plan.velocity));
  const Vec2s given = traffic.giving_way(own);
  const Vec2s meant = select(are_same(given, own), own, cap(given, lanes.speed_limit()));
  plan.velocity = select(defers, meant, plan.velocity);
  const Mask skirts = travels && !is_pushed && is_nonzero(traffic.tangent) &&
                      lanes.get(steering.way_left) > lanes.own.radius * Floats(kLastStretch);
  if (any(skirts)) {
    const Vec2s round = traffic.tangent * max(length(least), dot(own, traffic.tangent));
    plan.velocity = select(skirts, traffic.giving_way(round), plan.velocity);
  }
  plan.wish = select(defers && is_hindered, meant, plan.wish);
  const Floats claim = select(
      is_pushed, min(plan.claim, traffic.inherited + lanes.own.radius * Floats(kLinkCost)), plan.claim);
  const Mask gets_round =
      skirts && dot(from_above(lanes.get(block.velocity)), traffic.tangent) > length(least) * Floats(0.5F);
  plan.claim = select(who && pressing > Floats(kPatience) && !gets_round && !(travels && traffic.meets_mob),
                      -claim, claim);
}

}  // namespace throng::THRONG_ISA
