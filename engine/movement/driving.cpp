#include "engine/movement/driving.h"

#include <algorithm>
#include <utility>

#include "engine/movement/immersion.h"
#include "engine/movement/reports.h"
#include "simd/powers.h"

namespace throng::engine {
namespace {

// Anything else that has changed the velocity since the last tick is kept.
void remove_additive(const Mover& mover, Extras& extras) {
  if (!std::exchange(extras.has_additive, false)) return;
  const Vec3f change = mover.velocity() - std::exchange(extras.last_velocity, {});
  mover.set_velocity(within_speed_limit(std::exchange(extras.own_velocity, {}) + change));
}

void expire_sources(const Mover& mover, Extras& extras) {
  for (const Motion& motion : extras.motions) {
    if (!has_expired(motion)) continue;
    remove_additive(mover, extras);
    if (throng_event* event = report(mover, THRONG_EVENT_MOTION_FINISHED)) event->id = motion.id;
    mover.set_velocity(velocity_after(motion, mover.velocity()));
  }
  std::erase_if(extras.motions, has_expired);
}

bool lifts_off(const Mover& mover, float rising, float seconds) {
  return is_grounded(mover.mode()) && rising > 0 && rising + gravity_on(mover) * seconds > 0;
}

void apply_forces(const Mover& mover, const Orders& orders, float seconds) {
  const Vec3f change =
      (orders.impulse + orders.force * seconds) * (1 / mover.profile().def.mass) + orders.velocity_change;
  if (lifts_off(mover, change.z, seconds)) mover.start_falling();
  Vec3f velocity = mover.velocity() + change;
  if (orders.launches) {
    const Vec3f kept = (orders.launch_sets_horizontal ? Vec3f{} : flat(velocity)) +
                       (orders.launch_sets_vertical ? Vec3f{} : kUp * velocity.z);
    velocity = kept + orders.launch;
    if (mover.mode() == Mode::kCustom) mover.tick().time_left[mover.row()] = seconds;
    mover.start_falling();
  }
  mover.set_velocity(
      within_speed_limit(is_grounded(mover.mode()) && change.z != 0 ? flat(velocity) : velocity));
}

// `given`, on the axes that the mode steers along.
Vec3f steered_to(const Mover& mover, const Vec3f& given) {
  return is_unbound(mover.mode()) ? given : flat(given) + kUp * mover.velocity().z;
}

// The part of a velocity that a knock-back brakes.
Vec3f knocked_part(const Mover& mover, const Vec3f& velocity) {
  return (is_unbound(mover.mode()) ? velocity : flat(velocity)) - flat(mover.ref().get(&Ride::inherited));
}

Braking begin_braking(const Mover& mover, const Extras& extras, float seconds) {
  Column3<float>& before = mover.tick().velocity_before;
  const Vec3f knocked = knocked_part(mover, before[mover.row()]);
  const float speed = length(knocked);
  const float loss = extras.knock_back_braking * seconds;
  // It may stop within the slice.
  const float mean = loss <= speed ? speed - loss / 2 : speed * (speed / loss) / 2;
  mover.set_velocity(steered_to(mover, flat(mover.ref().get(&Ride::inherited)) + cap(knocked, mean)));
  // A fall moves by the mean of two velocities.
  before.set(mover.row(), flat(mover.velocity()) + kUp * before[mover.row()].z);
  return {speed, mean, seconds, mover.tick().time_left[mover.row()]};
}

void end_braking(Driven& driven) {
  if (!driven.braking) return;
  const auto [speed, mean, slice, time_left] = *driven.braking;
  driven.braking.reset();
  Extras& extras = *driven.extras();
  const float rate = extras.knock_back_braking;
  float seconds = slice;
  // A change of mode hands time back. It then keeps the speed that will cover the rest of the distance.
  if (const float unused = driven.tick().time_left[driven.row()] - time_left; unused > 0) {
    seconds = max(slice - unused, 0.0F);
    if (mean > 0 && rate > 0)
      seconds *= 2 * mean / (speed + sqrt(max(square(speed) - 2 * rate * mean * seconds, 0.0F)));
  }
  extras.knock_back_left -= seconds;
  if (extras.knock_back_left < kLeastTime) extras.knock_back_left = extras.knock_back_braking = 0;
  if (mean == 0) return;

  const float share = max(speed - rate * seconds, 0.0F) / mean;
  const auto slowed = [&](const Vec3f& velocity) {
    const Vec3f knocked = knocked_part(driven, velocity);
    return within_speed_limit((velocity - knocked) + knocked * share);
  };
  if (extras.has_additive) {
    extras.own_velocity = slowed(extras.own_velocity);
  } else {
    driven.set_velocity(slowed(driven.velocity()));
  }
}

Vec3f inherited_velocity(const Mover& mover, float seconds) {
  const float half_life = mover.profile().def.base_half_life;
  if (mover.mode() != Mode::kFalling || half_life == 0) return {};
  const Vec3f inherited = mover.ref().get(&Ride::inherited);
  if (half_life > 0 && inherited != Vec3f{})
    mover.ref().set(&Ride::inherited, inherited * static_cast<float>(decay(double{seconds} / half_life)));
  return inherited;
}

// A fall moves by the mean of two velocities, so root motion sets both.
void override_velocity(const Mover& mover, const Vec3f& given, bool keeps_z, float seconds) {
  const Vec3f velocity = within_speed_limit(given + inherited_velocity(mover, seconds));
  Column3<float>& before = mover.tick().velocity_before;
  before.set(mover.row(), keeps_z ? flat(velocity) + kUp * before[mover.row()].z : velocity);
  mover.set_velocity(keeps_z ? flat(velocity) + kUp * mover.velocity().z : velocity);
}

void add_velocity(const Mover& mover, Extras& extras, const Vec3f& additive) {
  extras.has_additive = true;
  extras.own_velocity = mover.velocity();
  Column3<float>& before = mover.tick().velocity_before;
  before.set(mover.row(), within_speed_limit(before[mover.row()] + additive));
  mover.set_velocity(within_speed_limit(mover.velocity() + additive));
}

}  // namespace

Driven begin_driving(const Mover& mover) {
  Extras& extras = *mover.extras();
  const float seconds = mover.workspace().seconds;
  Driven driven{mover, std::exchange(extras.orders, {}), {}, {}, mover.feet(), mover.ref()[&Block::yaw], {}};
  extras.achieved_root_translation = {};
  expire_sources(mover, extras);
  if (mover.placement() != Placement::kStuck) apply_forces(mover, driven.orders, seconds);
  remove_additive(mover, extras);

  driven.sources = advance_sources(extras.motions, mover.feet(), seconds);
  const Vec3f& translation = driven.orders.root_translation;
  driven.animation_velocity =
      (driven.orders.root_is_in_world ? translation : turned(translation, direction_of(driven.start_yaw))) *
      (1 / seconds);
  if (mover.mode() == Mode::kCustom) {
    mover.tick().velocity_before.set(mover.row(), mover.velocity());
    after_update(driven, seconds);
    end_braking(driven);
  }
  return driven;
}

float speed_of(const Driven& driven) {
  return length(driven.animation_velocity) + length(driven.orders.velocity) +
         length(driven.sources.override.value_or(Vec3f{})) +
         length(driven.sources.additive.value_or(Vec3f{})) + length(driven.ref().get(&Ride::inherited));
}

void before_update(Driven& driven) {
  Extras& extras = *driven.extras();
  if (driven.tick().time_left[driven.row()] < kLeastTime || !std::exchange(extras.has_additive, false))
    return;
  const Vec3f own = std::exchange(extras.own_velocity, {});
  driven.set_velocity(is_grounded(driven.mode()) ? flat(own) : own);
}

void after_update(Driven& driven, float seconds) {
  Extras& extras = *driven.extras();
  const SourceVelocities& sources = driven.sources;
  if (extras.knock_back_left > 0) {
    driven.braking = begin_braking(driven, extras, seconds);
    if (driven.orders.overrides_velocity || driven.orders.is_animated || sources.override)
      driven.braking->mean = 0;
  }
  if (driven.orders.overrides_velocity) driven.set_velocity(steered_to(driven, driven.orders.velocity));
  driven.root_velocity.reset();
  if (!driven.orders.is_animated && !sources.override && !sources.additive) return;

  if (driven.orders.is_animated) {
    override_velocity(driven, driven.animation_velocity, !is_unbound(driven.mode()), seconds);
  } else {
    if (sources.override) override_velocity(driven, *sources.override, sources.override_ignores_z, seconds);
    if (sources.additive) add_velocity(driven, extras, *sources.additive);
  }
  if (lifts_off(driven, driven.velocity().z, seconds) && driven.placement() != Placement::kPinned) {
    driven.start_falling();
    report_mode(driven);
  }
  if (is_grounded(driven.mode())) driven.set_velocity(flat(driven.velocity()));
  if (driven.mode() != Mode::kFalling) driven.root_velocity = driven.velocity();
}

void after_move(Driven& driven) {
  if (driven.root_velocity && driven.placement() == Placement::kSettled)
    driven.set_velocity(*driven.root_velocity);
  end_braking(driven);
}

void end_driving(const Driven& driven) {
  Extras& extras = *driven.extras();
  float& yaw = driven.ref()[&Block::yaw];
  if (driven.orders.is_animated) {
    yaw = wrap_degrees((driven.profile().def.turn_during_anim ? yaw : driven.start_yaw) +
                       driven.orders.root_yaw);
    extras.achieved_root_translation =
        unturned(narrow(driven.feet() - driven.start_feet), direction_of(driven.start_yaw));
  } else if (driven.sources.yaw_change != 0) {
    yaw = wrap_degrees(yaw + driven.sources.yaw_change);
  }
  if (!extras.has_additive) return;
  extras.last_velocity = driven.velocity();
  if (is_grounded(driven.mode())) extras.own_velocity.z = 0;
}

}  // namespace throng::engine
