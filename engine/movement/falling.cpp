#include "engine/movement/falling.h"

#include <cmath>

#include "engine/movement/depenetration.h"
#include "engine/movement/floor.h"
#include "engine/movement/planes.h"
#include "engine/movement/reports.h"
#include "engine/movement/riding.h"
#include "engine/movement/step_up.h"

namespace throng::engine {
namespace {

// Steering into a slope would hold a character up on it, so this slice's steering that way is taken back.
Vec3f take_back_steering(Faller& faller, const Vec3f& slope) {
  const Vec3f outward = unit(flat(slope));
  const float inward = -dot(faller.steering, outward);
  if (slope.z <= 0 || inward <= 0) return {};
  faller.steering += outward * inward;
  return outward * inward;
}

// Within a step of the ground, what is a step to a walker is one to a faller. It is lifted over, and falls
// on.
Task<bool> skim_step(const Faller& faller, const Contact& hit, const Vec3d& contact, Vec3f wanted) {
  constexpr float kBeforeFoot = 1;  // cm
  const float step_height = faller.profile().def.step_height;
  const bool has_headroom = faller.allowed_climb(faller.feet().z + step_height) == 1 &&
                            !faller.among_others({}, kUp * step_height).blocked();
  if (faller.surface_of(hit.normal) != Surface::kWall || dot(wanted, hit.normal) >= 0 ||
      !faller.may_step_onto(hit) || !has_headroom)
    co_return false;
  const Vec3d above_foot = contact + widen(unit(flat(hit.normal)) * kBeforeFoot);
  const Contact foot =
      co_await faller.ask(faller.query(above_foot, {0, 0}, {0, 0, -(step_height + kSameHeight)}));
  if (!foot.blocked() || !faller.is_walkable(foot.normal)) co_return false;
  const Contact below = co_await faller.ask(
      faller.query(faller.origin(), {0, 0}, {0, 0, -(faller.radius() + walking_reach(faller))}));
  if (!below.blocked()) co_return false;
  faller.floor() = floor_at(faller, foot, above_foot + widen(foot.point));
  float lift = 0;
  if (might_be_step(faller, hit, contact)) lift = co_await step_up(faller, hit, contact, wanted);
  faller.floor() = {};
  co_return lift > 0;
}

// Yields true if that ends the fall.
Task<bool> land_on(const Faller& faller, const Contact& hit, const Vec3d& contact, Vec3f delta) {
  // What the hair kept it from falling is the most that it can be above its contact.
  const float reach = landing_reach(faller) + max(-delta.z * (hit.t - safe_fraction(hit, delta)), 0.0F);
  const bool lands = co_await try_landing(faller, reach);
  if (lands) touch_down(faller, hit, contact, delta);
  co_return lands;
}

Task<> fall_past(Faller& faller, Contact hit) {
  Planes planes;
  Vec3f delta = faller.leg;
  Vec3f free_velocity = faller.velocity();
  float left = 1;
  for (std::size_t hits = 1; hit.blocked(); ++hits) {
    if (hit.overlapping()) {
      const bool is_free = co_await depenetrate(faller);
      if (!is_free) co_return;
    } else {
      const Vec3d contact = faller.origin() + widen(hit.point);
      const float fraction = safe_fraction(hit, delta);
      faller.move_by(delta * fraction);
      left *= 1 - fraction;
      const bool may_be_cradled = hits > 1 && faller.leg.z < 0;
      if (may_be_cradled || could_be_floor(faller, hit)) {
        const bool lands = co_await land_on(faller, hit, contact, delta);
        if (lands) {
          faller.unused_seconds = left * faller.leg_seconds;
          co_return;
        }
      }
      const bool skims = co_await skim_step(faller, hit, contact, flat(faller.leg * left));
      if (!skims) {
        planes.add(hit.normal);
        report_impact(faller, hit, contact, delta);
        const Vec3f taken_back = take_back_steering(faller, hit.normal);
        faller.leg += taken_back * (faller.leg_seconds / 2);
        free_velocity += taken_back;
        const Vec3f surface = surface_velocity(faller, hit, contact);
        faller.set_velocity(surface + planes.allow_without_rising(free_velocity - surface));
      }
    }
    const Vec3f slide = planes.allow_without_rising(faller.leg * left);
    delta = planes.nudged(faller.leg * left, slide);
    delta.z = min(delta.z, max(slide.z, 0.0F));
    if (hits == kMaxHitsPerMove) {
      // It keeps only the speed that it managed, or it would circle a funnel for ever.
      faller.set_velocity(faller.velocity() - flat(faller.velocity()) * left);
      co_return;
    }
    if (delta == Vec3f{}) co_return;
    hit = co_await faller.sweep(delta);
    faller.meet_others(hit, delta);
  }
  faller.move_by(delta);
}

void take_leg(Faller& faller, const Contact& level_hit) {
  const Contact hit = faller.among_others(level_hit, faller.leg);
  if (hit.blocked()) {
    fall_past(faller, hit);
  } else {
    faller.move_by(faller.leg);
  }
}

}  // namespace

bool could_be_floor(const Mover& mover, const Contact& hit) {
  return mover.is_walkable(hit.normal) || is_on_walkable_edge(mover, hit);
}

void touch_down(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& motion) {
  report_contact(mover, THRONG_EVENT_LANDED, hit, contact, motion);
  mover.set_velocity(flat(mover.velocity()));
  board(mover);
}

void begin_fall(Faller& faller, const Mover& mover) {
  const TickState& tick = mover.tick();
  const float seconds = tick.slice[mover.row()];
  const Vec3f before = tick.velocity_before[mover.row()];
  Vec3f distance = (before + mover.velocity()) * (seconds / 2) + mover.nudge() * seconds;
  if (mover.surroundings().moving().were_ever_used())
    distance -= mover.ref()[&Ride::head_start] * (seconds / mover.workspace().seconds);
  const bool is_short = length_squared(distance) < square(kLongestLeg / 2);
  const float legs = is_short ? 1 : std::ceil(length(distance) / kLongestLeg);
  faller = {mover,
            distance * (1 / legs),
            seconds / legs,
            static_cast<std::uint32_t>(legs),
            flat(mover.velocity() - before),
            0};
  mover.floor() = {};
}

void fall(Probes& probes, std::span<Faller> fallers) {
  while (!fallers.empty()) {
    probes.ask_each(
        fallers, [](const Faller& faller) { return faller.capsule_query(faller.leg); }, take_leg);
    std::size_t count = 0;
    for (Faller& faller : fallers) {
      --faller.legs_left;
      float& time_left = faller.tick().time_left[faller.row()];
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
