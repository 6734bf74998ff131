#include "engine/animation/ragdoll.h"

#include <utility>

namespace throng::engine {
namespace {

void set_state(const Mover& mover, throng_ragdoll_state state) {
  mover.ref()[&Locomotion::ragdoll] = static_cast<float>(state);
}

// Its velocity is the pelvis's.
void follow_pelvis(const Mover& mover, bool is_new) {
  if (std::exchange(mover.ref()[&Locomotion::has_pelvis], 0) == 0) return;
  const Vec3d shift = mover.ref().block->locomotion->pelvis[mover.row()] - mover.centre();
  mover.put_feet(mover.feet() + shift);
  if (!is_new) mover.set_velocity(within_speed_limit(narrow(shift) * (1 / mover.workspace().seconds)));
}

}  // namespace

Task<> update_ragdoll(const Mover& mover) {
  const CharacterRef ref = mover.ref();
  const bool is_new = !is_ragdolled(ref);
  const bool is_wanted = ref[&Locomotion::ragdoll_wanted] != 0;
  if (is_new)
    set_state(mover,
              ref[&Block::gait] == THRONG_GAIT_SPRINTING ? THRONG_RAGDOLL_TUCKED : THRONG_RAGDOLL_FLAIL);
  if (is_wanted) mover.set_velocity({});
  follow_pelvis(mover, is_new);
  leave_ground(ref, is_wanted ? Mode::kNone : Mode::kFalling);
  mover.placement() = Placement::kArrived;
  end_ride(ref);
  if (is_wanted) co_return;

  ref[&Locomotion::takes_snapshot] = 1;
  const Contact ground = co_await mover.ask(
      mover.query(mover.centre(), {0, 0}, {0, 0, -mover.half_height() - 2 * mover.most_hover()}));
  if (!ground.blocked() || !mover.is_walkable(ground.normal)) {
    set_state(mover, THRONG_RAGDOLL_FALL_OUT);
    co_return;
  }
  set_state(mover, ref[&Locomotion::chest_is_up] != 0 ? THRONG_RAGDOLL_GET_UP_FROM_BACK
                                                      : THRONG_RAGDOLL_GET_UP_FROM_FRONT);
  mover.put_feet(mover.centre() +
                 widen(ground.point + kUp * (mover.hover() + mover.radius() * (1 / ground.normal.z - 1))));
  mover.set_velocity({});
}

}  // namespace throng::engine
