// From what a character asks for to what it does among others: pace, then avoidance, then taking turns.
#include "engine/steering/kernels/avoidance.h"
#include "engine/steering/kernels/conduct.h"
#include "engine/steering/kernels/pace.h"
#include "engine/steering/kernels/traffic.h"

namespace throng::THRONG_ISA {
namespace {

using engine::Block;
using engine::Intent;
using engine::Profile;
using engine::Steering;

THRONG_INLINE Floats avoiding_sight(const BlockLanes& lanes, const Steering& steering) {
  const Floats least = lanes.parameters(&Profile::crowd).first * Floats(3);
  return min(max(lanes.get(steering.sight), least), lanes.parameters(&Profile::avoid).third);
}

void choose_sights(const Block& block, float seconds, engine::Reach& reach) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Conduct conduct(lanes, block, reach);
    if (any(conduct.takes_turns))
      lanes.set_where(conduct.takes_turns, reach.contact,
                      max(lanes.get(reach.contact), elbow_room(lanes, seconds)));
    const Mask paces = conduct.steers && !conduct.is_idle && minds_people(lanes);
    if (any(conduct.avoids))
      lanes.set_where(conduct.avoids, reach.sight, avoiding_sight(lanes, *block.steering));
    if (any(paces)) lanes.set_where(paces, reach.sight, max(lanes.get(reach.sight), pace_sight(lanes)));
    reach.wants_nearest.add(first, bits(conduct.avoids));
    reach.wants_all_seen.add(first, bits(paces));
  }
}

// The velocity that its input or request asks for.
THRONG_INLINE Vec2s asked_velocity(const BlockLanes& lanes, const Block& block, Mask has_input,
                                   Floats limit) {
  const Vec2s requested = from_above(lanes.get(block.request));
  const Floats speed = length(requested);
  const Mask is_full = lanes.is(block.request_kind, engine::Request::kFullSpeed) || speed > limit;
  const Floats divisor = select(has_input, lanes.parameters(&Profile::drive).first, speed);
  const Vec2s full = select(has_input, from_above(lanes.get(block.acceleration)), requested) *
                     (limit / max(divisor, Floats(kTiny)));
  return select(has_input || is_full, full, requested);
}

THRONG_INLINE void drive(const BlockLanes& lanes, Mask who, Mask has_input, const Vec2s& velocity,
                         Floats limit, Intent& intent) {
  if (any(who && !has_input)) request(lanes, who && !has_input, velocity, intent);
  if (!any(who && has_input)) return;
  const Floats speed = length(velocity);
  lanes.set_where(who && has_input, intent.analog, min(speed / max(limit, Floats(kTiny)), Floats(1)));
  lanes.set_where(who && has_input, intent.acceleration,
                  (velocity * (lanes.parameters(&Profile::drive).first / max(speed, Floats(kTiny)))).level());
}

// Returns the lanes that might change with no other cause.
THRONG_INLINE Mask avoid(const Onlookers& lanes, const Block& block, Mask who, Steering& steering,
                         Vec2s& velocity) {
  constexpr float kNear = 3;  // radii, which it always sees
  constexpr float kSlowed = 0.3F;
  constexpr float kLeastChange = 0.01F;  // cm/s
  const Avoidance avoidance(lanes, block, steering, who, velocity, avoiding_sight(lanes, steering));
  const Vec2s avoiding = avoidance.velocity();
  velocity =
      select(who && length_squared(avoiding - velocity) >= Floats(square(kLeastChange)), avoiding, velocity);
  // It stops short of others, which is no stall at the wall beside it.
  const Mask is_near_someone = lanes.get(lanes.others.neighbours.nearest.distance_squared[0]) <
                               square(lanes.own.radius * Floats(kNear));
  note(lanes,
       who && is_near_someone && lanes.get(steering.crowding) > Floats(kSlowed) &&
           !is_zero(lanes.get(steering.leg)) &&
           lanes.parameters(&Profile::crowd).fourth >= Floats(engine::kCollides),
       engine::kMetSomeone, steering);
  const Mask is_settled =
      avoidance.next_sight() == lanes.get(steering.sight) && is_zero(lanes.get(steering.wall));
  lanes.set_where(who, steering.sight, avoidance.next_sight());
  return who && !is_settled;
}

THRONG_INLINE void note_crowding(const BlockLanes& lanes, const Block& block, Mask who, const Vec2s& wish,
                                 float seconds, Steering& steering) {
  constexpr float kHeldShare = 0.15F;  // of its wish
  constexpr float kForgotten = 1e-3F;
  constexpr float kMemory = 0.3F;  // s
  const Mask is_held =
      dot(from_above(lanes.get(block.velocity)), wish) < Floats(kHeldShare) * length_squared(wish);
  const Floats before = lanes.get(steering.crowding);
  const Floats after = before + (as_switch(is_held) - before) * Floats(throng::min(seconds / kMemory, 1.0F));
  lanes.set(steering.crowding, select(who && after > Floats(kForgotten), after, Floats(0)));
}

// One who has been moved far from where it came to rest is no part of that mob.
THRONG_INLINE void leave_mobs(const BlockLanes& lanes, const Block& block, Mask who, Steering& steering) {
  constexpr float kFarthest = 6;  // radii
  const Mask has_gathered = who && is_on(lanes.get(steering.mob));
  if (!any(has_gathered)) return;
  const Floats range = lanes.parameters(&Profile::crowd).first * Floats(kFarthest);
  lanes.set_where(has_gathered && is_zero(lanes.get(steering.leg)) &&
                      length_squared(to_corner(lanes, block, steering)) > square(range),
                  steering.mob, Floats(0));
}

// It has state that the next tick will change, whatever it does.
THRONG_INLINE Mask is_astir(const BlockLanes& lanes, const Steering& steering) {
  return is_on(lanes.get(steering.pressing) + lanes.get(steering.crowding) +
               abs(lanes.get(steering.claim))) ||
         !is_zero(lanes.get(steering.wish));
}

// One with no goal goes before nobody but the idle.
THRONG_INLINE Floats own_claim(const BlockLanes& lanes, const Conduct& conduct, const Steering& steering) {
  const Floats way = max(lanes.get(steering.way_left), Floats(1)) + lanes.get(steering.handicap);
  return select(conduct.travels, min(way, Floats(engine::kNoClaim / 4)),
                select(conduct.is_idle, Floats(engine::kNoClaim), Floats(engine::kNoClaim / 2)));
}

// Returns the lanes that changed, or might with no other cause.
THRONG_INLINE Mask steer_group(const Onlookers& lanes, const Block& block, const Conduct& conduct,
                               float seconds, Steering& steering, Intent& intent) {
  constexpr float kGuardTime = 0.5F;  // s
  constexpr float kLeastSwerve = 0.03F;
  const Floats limit = lanes.speed_limit();
  const Vec2s asked =
      select(conduct.is_seen, asked_velocity(lanes, block, conduct.has_input, limit), Vec2s{0.0F, 0.0F});
  Vec2s wish = asked;
  if (const Mask climbs = conduct.steers && minds_stairs(lanes); any(climbs))
    wish = select(climbs, wish * share_on_stairs(lanes, steering), wish);
  Mask is_unsettled = is_astir(lanes, steering);
  note_crowding(lanes, block, conduct.is_seen, wish, seconds, steering);
  leave_mobs(lanes, block, conduct.is_seen, steering);

  Plan plan{wish, wish, own_claim(lanes, conduct, steering)};
  if (const Mask paces = conduct.steers && is_nonzero(wish) && minds_people(lanes); any(paces))
    plan.velocity = paced(lanes, block, paces, conduct.anticipates, wish, plan.claim, seconds, steering);
  const Vec2s unturned = plan.velocity;
  if (any(conduct.avoids))
    is_unsettled = avoid(lanes, block, conduct.avoids, steering, plan.velocity) || is_unsettled;
  lanes.set_where(!conduct.takes_turns, steering.pressing, Floats(0));
  if (any(conduct.takes_turns)) {
    const Mask who = has_turn_to_take(lanes, steering, conduct.takes_turns, conduct.is_idle);
    if (any(who)) take_turns(lanes, block, who, who && conduct.travels, seconds, steering, plan);
  }

  // Adding zero clears the sign of a zero, which a lane that is then skipped would keep.
  lanes.set(steering.wish, (plan.wish + Vec2s{0.0F, 0.0F}).level());
  lanes.set(steering.claim,
            select(conduct.is_seen && abs(plan.claim) < Floats(engine::kNoClaim), plan.claim, Floats(0)));
  const Mask is_turned = !are_same(plan.velocity, unturned) ||
                         (conduct.anticipates &&
                          length_squared(lanes.get(steering.swerve)) > Floats(kLeastSwerve * kLeastSwerve));
  lanes.set_where(is_turned, steering.guard_left, Floats(kGuardTime));
  intent.keeps_off_ledges.add(lanes.first(), bits(is_turned));
  const Mask is_steered = !are_same(plan.velocity, asked);
  drive(lanes, is_steered, conduct.has_input, plan.velocity, limit, intent);
  return is_unsettled || is_steered;
}

bool steer(const Block& block, const engine::Surrounders& others, float seconds, Steering& steering,
           Intent& intent) {
  bool is_unsettled = false;
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Conduct conduct(lanes, block, others.reach);
    if (any(conduct.is_seen || is_astir(lanes, steering)))
      is_unsettled |=
          any(steer_group(Onlookers(block, first, others), block, conduct, seconds, steering, intent));
  }
  return is_unsettled;
}

}  // namespace

extern const engine::SteeringKernels kSteeringKernels{note_progress, head_for_corners, choose_sights, steer,
                                                      remember_moves};

}  // namespace throng::THRONG_ISA
