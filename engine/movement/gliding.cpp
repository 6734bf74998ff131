#include "engine/movement/gliding.h"

#include "engine/movement/slide.h"

namespace throng::engine {
namespace {

float slice_of(const Mover& mover) { return mover.tick().slice[mover.row()]; }

Vec3f motion_of(const Mover& mover) { return (mover.velocity() + mover.nudge()) * slice_of(mover); }

// Velocity is what the move achieved.
Task<> glide_past(Glider& glider) {
  const Slid slid = co_await slide(glider, motion_of(glider), {.steps_up = true, .reports = true});
  if (slid.wall != Vec3f{}) glider.keep_velocity_of(slid.progress * (1 / slice_of(glider)));
  glider.met_wall = slid.wall != Vec3f{} && !glider.is_walkable(slid.wall);
  if (glider.placement() == Placement::kStuck) glider.tick().time_left[glider.row()] = 0;
}

// It keeps its height, or it would sink through a lift that had pinned it to the ceiling.
Task<> crawl(const Mover& mover) {
  const Slid slid = co_await slide(mover, flat(motion_of(mover)), {.may_rise = false});
  mover.keep_velocity_of(flat(slid.progress) * (1 / slice_of(mover)));
}

}  // namespace

void glide(Probes& probes, std::span<Glider> gliders) {
  probes.ask_each(
      gliders, [](const Glider& glider) { return glider.capsule_query(cap(motion_of(glider), kLongestLeg)); },
      [](Glider& glider, const Contact& hit) {
        if (glider.placement() == Placement::kPinned) {
          crawl(glider);
        } else if (glider.among_others(hit, motion_of(glider)).blocked() ||
                   length(motion_of(glider)) > kLongestLeg) {
          glide_past(glider);
        } else {
          glider.move_by(motion_of(glider));
        }
      });
}

}  // namespace throng::engine
