#include "engine/movement/scrambling.h"

#include "engine/movement/floor.h"
#include "engine/movement/planes.h"

namespace throng::engine {
namespace {

// As a share of the radius. It is more than trim on a wall gives, so the corner of a room lifts nobody.
constexpr float kScrambleLeg = 0.25F;
constexpr int kMaxScrambleSweeps = 32;

}  // namespace

bool is_guide_when_propped(const Mover& mover, const Contact& hit) {
  return !hit.is_with_character() && (hit.normal.z <= 0 || hit.on_face() || mover.may_step_onto(hit));
}

Vec3f scrambling_plane(const Mover& mover, const Contact& hit, const Vec3d& contact) {
  if (hit.is_with_character()) return unit(flat(hit.normal));
  // A cradle's floor rises with the capsule, so no edge would ever be too high for it.
  const bool lifts = hit.on_face() ? mover.is_walkable(hit.normal)
                                   : mover.floor().footing != Footing::kCradle &&
                                         may_roll_onto(mover, mover.floor(), hit, contact);
  return lifts || hit.normal.z <= 0 ? hit.normal : unit(flat(hit.normal));
}

Task<bool> can_scramble(const Mover& mover, Vec3f wanted) {
  const float leg = kScrambleLeg * mover.radius();
  Vec3d origin = mover.origin();
  Planes planes;
  Planes guides;  // once it is off the ground, it may also follow a trough, as any walker may
  for (int sweeps = 0; sweeps < kMaxScrambleSweeps && planes.size() < kMaxHitsPerMove; ++sweeps) {
    Vec3f way = unit(planes.allow(wanted));
    if (way == Vec3f{}) way = unit(guides.allow_on_foot(wanted, mover.profile().walkable_sine));
    if (way == Vec3f{}) break;
    const Contact hit = co_await mover.sweep(origin, way * leg);
    if (hit.blocked() && hit.overlapping()) break;
    if (hit.blocked()) {
      planes.add(scrambling_plane(mover, hit, origin + widen(hit.point)));
      guides.add(is_guide_when_propped(mover, hit) ? hit.normal : unit(flat(hit.normal)));
    }
    origin += widen(way * (leg * safe_fraction(hit, way * leg)));
    if (hit.blocked()) continue;
    const bool has_got_on = dot(narrow(origin - mover.origin()), unit(wanted)) >= leg;
    if (has_got_on && way.z <= mover.profile().walkable_sine) co_return true;
    planes = guides = {};
  }
  co_return false;
}

}  // namespace throng::engine
