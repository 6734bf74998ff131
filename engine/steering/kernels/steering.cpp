// From what a character asks for to what it does among others: making way, then pace, then avoidance.
#include "engine/steering/kernels/avoidance.h"
#include "engine/steering/kernels/pace.h"

namespace throng::THRONG_ISA {
namespace {

using engine::Block;
using engine::Intent;
using engine::Profile;
using engine::Steering;

THRONG_INLINE Mask steers_now(const BlockLanes& lanes, const engine::Reach& reach) {
  return is_on(lanes.parameters(&Profile::avoid).first) && lanes.are_in(reach.active) &&
         !lanes.are_in(reach.airborne);
}

THRONG_INLINE Floats avoiding_sight(const BlockLanes& lanes, const Steering& steering) {
  const Floats least = lanes.parameters(&Profile::crowd).first * Floats(3);
  return min(max(lanes.get(steering.sight), least), lanes.parameters(&Profile::avoid).third);
}

THRONG_INLINE Mask is_idle(const BlockLanes& lanes, const Block& block) {
  return is_zero(flat(lanes.get(block.acceleration))) && is_zero(flat(lanes.get(block.request))) &&
         !has_goal(lanes, *block.steering);
}

void choose_sights(const Block& block, engine::Reach& reach) {
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Mask steers = steers_now(lanes, reach);
    if (!any(steers)) continue;
    const Mask avoids = is_on(lanes.parameters(&Profile::avoid).second);
    const Floats sight = max(select(avoids, avoiding_sight(lanes, *block.steering), Floats(0)),
                             select(minds_people(lanes), Floats(kPaceSight), Floats(0)));
    lanes.set_where(steers && (avoids || minds_people(lanes)), reach.sight, sight);
    reach.wants_all_seen.add(first,
                             bits(steers && (minds_people(lanes) || (avoids && is_idle(lanes, block)))));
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

// For those who are idle: a velocity that makes way for those held up behind them. They pass the wish on, so
// a crowd that has arrived shuffles in from the entrance.
THRONG_INLINE Vec2s room_asked_for(const Onlookers& lanes, Mask who) {
  constexpr float kPressingGap = 30;  // cm
  constexpr float kPassedOn = 0.6F;
  constexpr float kLeastAsked = 10;  // cm/s
  Vec2s asked{0.0F, 0.0F};
  Floats strongest(0);
  lanes.for_each_seen(
      who, [&](const RowLanes& others, Mask exists) __attribute__((always_inline)) {
        const RowLanes::Motion motion = others.motion();
        exists = exists && is_held_up(motion);
        if (!any(exists)) return;
        const Sighting other = Sighting::of({lanes.own, others.capsule()});
        const Floats pressing = -dot(other.toward(), motion.wish);
        exists = exists && other.gap() <= Floats(kPressingGap);
        asked = select(exists && pressing > Floats(kLeastAsked), asked - other.toward() * pressing, asked);
        strongest = select(exists, max(strongest, pressing), strongest);
      });
  return cap(asked, strongest) * Floats(kPassedOn);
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

// Returns the lanes that changed, or might with no other cause.
THRONG_INLINE Mask steer_group(const Onlookers& lanes, const Block& block, Mask steers, float seconds,
                               Steering& steering, Intent& intent) {
  constexpr float kLeastChange = 0.01F;  // cm/s
  constexpr float kGuardTime = 0.5F;     // s
  const Mask avoids = steers && is_on(lanes.parameters(&Profile::avoid).second);
  const Mask has_input = !is_zero(flat(lanes.get(block.acceleration)));
  const Floats limit = lanes.speed_limit();
  Vec2s wish = asked_velocity(lanes, block, has_input, limit);
  Mask makes_way = avoids && is_idle(lanes, block);
  if (any(makes_way)) wish = select(makes_way, room_asked_for(lanes, makes_way), wish);
  lanes.set_where(steers, steering.wish, wish.level());

  const Floats free_speed = length(wish);
  Mask is_steered = makes_way = makes_way && is_on(free_speed);
  if (const Mask paces = steers && is_on(free_speed) && (minds_people(lanes) || minds_stairs(lanes));
      any(paces)) {
    const Floats speed = chosen_pace(lanes, block, paces, unit(wish), free_speed, seconds, steering);
    const Mask slows = paces && !(speed == free_speed);
    wish = select(slows, wish * (speed / max(free_speed, Floats(kTiny))), wish);
    is_steered = is_steered || slows;
  }

  Mask is_unsettled = is_steered;
  Mask is_turned = mask_of(0);
  if (any(avoids)) {
    const Avoidance avoidance(lanes, block, steering, avoids, wish, avoiding_sight(lanes, steering));
    const Vec2s velocity = avoidance.velocity();
    is_turned = avoids && length_squared(velocity - wish) >= Floats(square(kLeastChange));
    wish = select(is_turned, velocity, wish);
    is_unsettled = is_unsettled || is_turned ||
                   (avoids && !(avoidance.next_sight() == lanes.get(steering.sight) &&
                                is_zero(lanes.get(steering.wall))));
    lanes.set_where(avoids, steering.sight, avoidance.next_sight());
    lanes.set_where(is_turned, steering.guard_left, Floats(kGuardTime));
  }
  drive(lanes, is_steered || is_turned, has_input, wish, limit, intent);
  intent.keeps_off_ledges.add(lanes.first(), bits(makes_way || is_turned));
  return is_unsettled;
}

bool steer(const Block& block, const engine::Surrounders& others, float seconds, Steering& steering,
           Intent& intent) {
  bool is_unsettled = false;
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    if (const Mask steers = steers_now(BlockLanes(block, first), others.reach); any(steers))
      is_unsettled |=
          any(steer_group(Onlookers(block, first, others), block, steers, seconds, steering, intent));
  }
  return is_unsettled;
}

}  // namespace

extern const engine::SteeringKernels kSteeringKernels{note_progress, head_for_corners, choose_sights, steer,
                                                      remember_moves};

}  // namespace throng::THRONG_ISA
