#include "engine/movement/falling.h"

#include <cmath>

#include "engine/movement/depenetration.h"
#include "engine/movement/floor.h"
#include "engine/movement/planes.h"

namespace throng::engine {
namespace {

// The error of a sweep grows with its length. Over this many cm it is still far inside the skin.
constexpr float kLongestLeg = 2000;

// A landing is confirmed by a floor this near (cm). The skin can hold a capsule 1 cm above an edge near its rim.
constexpr float kLandingReach = 2 * kMostHover;

bool could_be_floor(const Mover& mover, const Hit& hit) {
  return mover.is_walkable(hit.normal) || (mover.is_walkable(hit.surface) && hit.normal.z > mover.profile().rim_z);
}

// Steering into a slope would hold a character up on it, so this slice's steering that way is taken back.
Vec3f take_back_steering(Faller& faller, const Vec3f& slope) {
  const Vec3f outward = unit(flat(slope));
  const float inward = -dot(faller.steering, outward);
  if (slope.z <= 0 || inward <= 0) return {};
  faller.steering += outward * inward;
  faller.set_velocity(faller.velocity() + outward * inward);
  return outward * inward;
}

// A surface never lifts a character further than it was going to rise.
Vec3f slide_along(const Planes& planes, const Vec3f& wanted) {
  const Vec3f slide = planes.allow(wanted);
  const float most_rise = max(wanted.z, 0.0F);
  if (slide.z > most_rise) return planes.as_walls_on(kUp).allow(flat(wanted)) + kUp * most_rise;
  const Vec3f nudge = planes.nudge(wanted, slide);
  return slide + Vec3f{nudge.x, nudge.y, min(nudge.z, most_rise - slide.z)};
}

void lose_velocity_into(const Planes& planes, const Mover& mover) {
  const Vec3f before = mover.velocity();
  const Vec3f after = planes.allow(before);
  mover.set_velocity({after.x, after.y, min(after.z, max(before.z, 0.0F))});
}

Task<> fall_past(Faller& faller, Hit hit) {
  Planes planes;
  Vec3f delta = faller.leg;
  float left = 1;
  for (std::size_t hits = 1; hit.blocked(); ++hits) {
    if (hit.overlapping()) {
      const bool is_free = co_await depenetrate(faller);
      if (!is_free) co_return;
    } else {
      const float fraction = safe_fraction(hit, delta);
      faller.move_by(delta * fraction);
      left *= 1 - fraction;
      planes.add(hit.normal);

      const bool is_wedged = faller.leg.z < 0 && planes.cradle(faller.profile().walkable_sine).has_value();
      if (is_wedged || could_be_floor(faller, hit)) {
        // What the skin kept it from falling is the most that it can be above its contact.
        const float reach = kLandingReach + max(-delta.z * (hit.t - fraction), 0.0F);
        const bool lands = co_await try_landing(faller, reach);
        if (lands) {
          faller.set_velocity(flat(faller.velocity()));
          faller.unused_seconds = left * faller.leg_seconds;
          co_return;
        }
      }
      faller.leg += take_back_steering(faller, hit.normal) * (faller.leg_seconds / 2);
      lose_velocity_into(planes, faller);
    }
    delta = slide_along(planes, faller.leg * left);
    if (hits == kMaxHitsPerMove || delta == Vec3f{}) co_return;
    hit = co_await faller.ask(faller.capsule_query(delta));
  }
  faller.move_by(delta);
}

void take_leg(Faller& faller, const Hit& hit) {
  if (hit.blocked()) {
    fall_past(faller, hit);
  } else {
    faller.move_by(faller.leg);
  }
}

}  // namespace

void begin_fall(Faller& faller, const Mover& mover, const TickState& tick) {
  const float seconds = tick.slice[mover.lane()];
  const Vec3f before = tick.velocity_before[mover.lane()];
  const Vec3f distance = (before + mover.velocity()) * (seconds / 2);
  const float legs = max(std::ceil(length(distance) / kLongestLeg), 1.0F);
  faller = {mover, distance * (1 / legs), seconds / legs, static_cast<std::uint32_t>(legs), flat(mover.velocity() - before), 0};
  mover.floor() = {};
}

void fall(Probes& probes, std::span<Faller> fallers, TickState& tick) {
  while (!fallers.empty()) {
    probes.ask_each(fallers, [](const Faller& faller) { return faller.capsule_query(faller.leg); }, take_leg);
    std::size_t count = 0;
    for (Faller& faller : fallers) {
      --faller.legs_left;
      float& time_left = tick.time_left[faller.lane()];
      if (faller.placement() == Placement::kStuck) {
        time_left = 0;
      } else if (faller.mode() != Mode::kFalling) {
        time_left += faller.unused_seconds + static_cast<float>(faller.legs_left) * faller.leg_seconds;
      } else if (faller.legs_left > 0) {
        fallers[count++] = faller;
      }
    }
    fallers = fallers.first(count);
  }
}

}  // namespace throng::engine
