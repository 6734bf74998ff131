#include "engine/movement/ground_move.h"

#include "engine/movement/depenetration.h"
#include "engine/movement/events.h"
#include "engine/movement/planes.h"
#include "engine/movement/step_up.h"

namespace throng::engine {
namespace {

// A walkable slope, or an edge so low that the capsule rolls over it.
bool is_ramp(const Mover& mover, const Hit& hit, const Vec3d& contact) {
  return mover.is_walkable(hit.normal) &&
         (hit.on_face() || may_roll_onto(mover, mover.floor(), hit, contact));
}

}  // namespace

Task<> move_along_ground(Walker& walker, Vec3f wanted, Hit hit) {
  Planes planes;
  Vec3f ramp = walker.floor().normal;
  Vec3f allowed = wanted;
  Vec3f delta = along_ramp(walker, wanted, ramp);
  bool met_only_faces = true;
  for (std::size_t hits = 1; hit.blocked(); ++hits) {
    if (hit.overlapping()) {
      const bool is_free = co_await depenetrate(walker);
      if (!is_free) co_return;
    } else {
      const Vec3d contact = walker.origin() + widen(hit.point);
      const float fraction = safe_fraction(hit, delta);
      walker.move_by(delta * fraction);
      walker.progress += allowed * fraction;
      wanted = wanted * (1 - fraction);

      float lift = 0;
      if (is_ramp(walker, hit, contact)) {
        ramp = hit.normal;
        walker.floor() = floor_at(walker, hit, contact);
      } else {
        if (might_be_step(walker, hit, contact)) lift = co_await step_up(walker, hit, contact, wanted);
        if (lift == 0) {
          planes.add(walker.wall = hit.normal);
          met_only_faces = met_only_faces && hit.on_face() && hit.triangle != &kAnotherCharacter;
          if (hit.triangle != &kAnotherCharacter) walker.note_wall(hit.normal);
          report_impact(walker, hit, contact, delta);
        }
      }
      if (lift > 0) ramp = kUp;
      walker.lift += lift;
    }
    if (hits == kMaxHitsPerMove) break;

    Planes walls = planes.as_walls_on(ramp);
    allowed = walls.allow(wanted);
    if (allowed == Vec3f{} && (met_only_faces || walker.floor().footing == Footing::kCradle)) {
      // A trough that it could walk down may rise ahead. Edges start none, or they would beat step_height.
      ramp = planes.cradle(walker.profile().walkable_sine).value_or(ramp);
      walls = planes.as_walls_on(ramp);
      allowed = walls.allow(wanted);
    }
    if (allowed == Vec3f{}) break;
    delta = along_ramp(walker, walls.nudged(wanted, allowed), ramp);
    hit = co_await walker.ask(walker.capsule_query(delta));
    hit = walker.among_others(hit, delta);
  }
  if (!hit.blocked()) {
    walker.move_by(delta);
    walker.progress += allowed;
  }
  walker.hindered = walker.hindered || hit.blocked() || !(allowed == wanted);
}

}  // namespace throng::engine
