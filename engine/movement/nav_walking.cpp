#include "engine/movement/nav_walking.h"

namespace throng::engine {
namespace {

// The mesh's edges may turn a stride toward a neighbour, and its slopes may lead to one. It then stops short.
NavPlace slide_among_others(const Mover& mover, const NavQuery& query, const NavPlace& here, Vec3f motion) {
  constexpr int kMostTries = 4;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const NavPlace there = query.slide(here, here.point + motion);
    const bool was_turned = flat(there.point) != flat(here.point + motion);
    const float share = min(was_turned ? mover.among_others({}, flat(there.point - here.point)).t : 1,
                            tries > 0 ? 1 : mover.allowed_climb(query.mesh().to_world(there.point).z));
    if (share == 1) return there;
    motion = motion * (tries == 0 ? share : share / 2);
  }
  return here;
}

}  // namespace

void walk_on_mesh(const Mover& mover, const NavQuery& query, float seconds) {
  const NavMesh& mesh = query.mesh();
  Polygon& polygon = mover.ref()[&Steering::polygon];
  const Vec3f feet = mesh.to_local(mover.feet());
  const bool is_on_polygon =
      mesh.exists(polygon) && mover.floor().point == mover.feet() && mesh.outline_of(polygon).holds(feet);
  const std::optional<NavPlace> here = is_on_polygon ? NavPlace{polygon, feet} : query.locate(feet, polygon);
  if (!here) {
    mover.start_falling();
    mover.placement() = Placement::kArrived;
    mover.tick().time_left[mover.row()] = 0;
    return;
  }

  const Vec3f motion = mover.ground_motion(seconds);
  const NavPlace there = slide_among_others(mover, query, *here, motion);
  // Far from the origin a float cannot hold the whole of a small move.
  const bool is_free = flat(here->point) == flat(feet) && flat(there.point) == flat(here->point + motion);
  mover.put_feet(is_free ? flat(mover.feet() + widen(motion)) + Vec3d{0, 0, mesh.to_world(there.point).z}
                         : mesh.to_world(there.point));
  if (!is_free) mover.keep_velocity_of(cap(flat(there.point - here->point), length(motion)) * (1 / seconds));
  mover.floor() = {mover.feet(), kUp, Footing::kFirm, 0};
  polygon = there.polygon;
}

}  // namespace throng::engine
