#include "engine/movement/crouching.h"

#include <array>

namespace throng::engine {
namespace {

void set_stance(const Mover& mover, bool crouched, float half_height, float feet_rise) {
  mover.ref()[&Block::crouched] = crouched ? 1 : 0;
  mover.ref()[&Block::half_height] = half_height;
  mover.move_by({0, 0, feet_rise});
}

}  // namespace

// The feet stay put on the ground, and the centre in the air. Where the full capsule does not fit that way,
// it may stand in any other that holds the crouched one, so it cannot come out on the far side of anything.
Task<> change_stance(const Mover& mover) {
  const bool grounded = is_grounded(mover.mode());
  if (mover.ref()[&Block::crouched] == 0) {
    const float crouched = min(mover.profile().half_height(true), mover.half_height());
    set_stance(mover, true, crouched, grounded ? 0 : mover.half_height() - crouched);
    co_return;
  }
  const float growth = mover.profile().half_height(false) - mover.half_height();
  const collision::Capsule standing{mover.radius(),
                                    axis_of(mover.profile().half_height(false), mover.radius())};
  const std::array on_ground{0.0F, min(mover.profile().band.least_hover - kSkin, 2 * growth)};
  const std::array in_air{growth, 0.0F, 2 * growth};
  for (const float drop : grounded ? std::span<const float>(on_ground) : std::span<const float>(in_air)) {
    const Contact overlap = co_await mover.ask(mover.query(mover.origin() - Vec3d{0, 0, drop}, standing, {}));
    if (overlap.blocked()) continue;
    set_stance(mover, false, mover.profile().half_height(false), -drop);
    co_return;
  }
}

}  // namespace throng::engine
