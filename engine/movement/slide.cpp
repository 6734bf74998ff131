#include "engine/movement/slide.h"

#include <cmath>

#include "engine/movement/depenetration.h"
#include "engine/movement/planes.h"
#include "engine/movement/reports.h"
#include "engine/movement/step_up.h"

namespace throng::engine {
namespace {

Task<bool> step_over(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& wanted) {
  if (mover.surface_of(hit.surface) != Surface::kWall || dot(flat(wanted), hit.normal) >= 0) co_return false;
  mover.floor() = {mover.feet(), kUp, Footing::kFirm, 0};
  float lift = 0;
  if (might_be_step(mover, hit, contact)) lift = co_await step_up(mover, hit, contact, flat(wanted));
  mover.floor() = {};
  co_return lift > 0;
}

// Yields false if there is no use in going on.
Task<bool> slide_leg(const Mover& mover, Vec3f wanted, const SlideRules& rules, Slid& slid) {
  Planes planes;
  Vec3f delta = wanted;
  for (std::size_t hits = 0; hits < kMaxHitsPerMove && !(delta == Vec3f{}); ++hits) {
    const Contact level_hit = co_await mover.sweep(delta);
    const Contact hit = mover.among_others(level_hit, delta);
    if (hit.overlapping()) {
      const bool is_free = co_await depenetrate(mover);
      if (!is_free) co_return false;
      continue;
    }
    if (hit.blocked() && !slid.first.blocked()) {
      slid.first = hit;
      slid.first.t = length(slid.progress + delta * hit.t);
      slid.first.point += slid.progress;
    }
    const Vec3d contact = mover.origin() + widen(hit.blocked() ? hit.point : Vec3f{});
    const float fraction = safe_fraction(hit, delta);
    mover.move_by(delta * fraction);
    slid.progress += delta * fraction;
    if (!hit.blocked()) co_return true;

    wanted = wanted * (1 - fraction);
    bool stepped = false;
    if (rules.steps_up) stepped = co_await step_over(mover, hit, contact, wanted);
    if (!stepped) {
      planes.add(slid.wall = hit.normal);
      if (rules.reports) report_impact(mover, hit, contact, delta);
    }
    if (!rules.slides) co_return false;
    delta =
        planes.nudged(wanted, rules.may_rise ? planes.allow(wanted) : planes.allow_without_rising(wanted));
    if (!rules.may_rise) delta.z = min(delta.z, max(wanted.z, 0.0F));
  }
  co_return false;
}

}  // namespace

Task<Slid> slide(const Mover& mover, Vec3f motion, SlideRules rules) {
  Slid slid{};

  const auto legs = static_cast<std::uint32_t>(std::ceil(length(motion) / kLongestLeg));
  bool goes_on = true;
  for (std::uint32_t leg = 0; leg < legs && goes_on; ++leg) {
    goes_on = co_await slide_leg(mover, motion * (1 / static_cast<float>(legs)), rules, slid);
  }
  if (slid.first.blocked()) slid.first.t = min(slid.first.t / length(motion), 1.0F);
  co_return slid;
}

}  // namespace throng::engine
