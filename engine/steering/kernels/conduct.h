// Which of the rules of steering each character follows in this tick.
#pragma once

#include "engine/steering/kernels/following.h"

namespace throng::THRONG_ISA {

struct Conduct {
  Mask has_input, travels, is_idle;
  Mask is_seen;      // others go by its wish and its claim
  Mask steers;       // it adapts its pace or heading to people or stairs
  Mask anticipates;  // as a pedestrian, in place of avoiding
  Mask avoids;
  Mask takes_turns;  // with those whom it touches

  THRONG_INLINE Conduct(const BlockLanes& lanes, const engine::Block& block, const engine::Reach& reach) {
    constexpr float kSlowed = 0.35F, kHeld = 0.99F;
    const engine::Steering& steering = *block.steering;
    const auto [may_steer, may_avoid, radius, per_horizon] = lanes.parameters(&engine::Profile::avoid);
    const Mask walks = lanes.are_in(reach.active) && !lanes.are_in(reach.airborne);
    const Mask collides =
        walks && lanes.parameters(&engine::Profile::crowd).fourth >= Floats(engine::kCollides);
    const Floats crowding = lanes.get(steering.crowding);
    const Mask is_pressing = is_on(lanes.get(steering.pressing));
    has_input = !is_zero(flat(lanes.get(block.acceleration)));
    is_idle = !has_input && is_zero(flat(lanes.get(block.request)));
    travels = !has_input && !is_idle && !is_zero(lanes.get(steering.leg));
    steers = walks && is_on(may_steer);
    is_seen = steers || (collides && (travels || is_idle));

    const Mask keeps_gap = is_on(lanes.parameters(&engine::Profile::pace).second);
    anticipates = steers && is_on(may_avoid) && travels && keeps_gap;
    avoids = steers && is_on(may_avoid) && !anticipates;
    // An avoider gets longer to find a way round, but never does at a standoff.
    const Mask is_held = is_pressing || crowding > select(avoids, Floats(kHeld), Floats(kSlowed));
    takes_turns = is_seen && collides && (is_idle || is_held) && !is_on(lanes.get(steering.travel));
    // A crowd would not come to rest if it dodged the last to come.
    const Mask stands = is_idle && (keeps_gap || is_on(abs(lanes.get(steering.mob))));
    avoids = avoids && !(collides && ((travels && is_held) || stands));
  }
};

}  // namespace throng::THRONG_ISA
