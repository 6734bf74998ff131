#include "engine/movement/placement.h"

#include "engine/movement/depenetration.h"
#include "engine/movement/ejection.h"
#include "engine/movement/floor.h"
#include "engine/movement/immersion.h"

namespace throng::engine {
namespace {

// Someone who arrives this near (cm) above a floor starts on it.
constexpr float kArrivalReach = 10;

bool must_be_put_out(const Mover& mover, const Contact& overlap) {
  return mover.mode() != Mode::kNavWalking && (overlap.blocked() || is_in_solid(mover));
}

Task<> settle(const Mover& mover, bool is_inside) {
  const bool arrived = mover.placement() == Placement::kArrived;
  mover.placement() = Placement::kSettled;
  if (is_inside) {
    const bool is_free = co_await depenetrate(mover);
    if (!is_free) co_return;
  }
  const bool keeps_mode =
      mover.mode() == Mode::kFlying || mover.mode() == Mode::kCustom || mover.mode() == Mode::kNavWalking;
  if (arrived && !keeps_mode) {
    const bool was_falling = mover.mode() == Mode::kFalling;
    mover.start_falling();
    if (is_in_water(mover)) {
      leave_ground(mover.ref(), Mode::kSwimming);
    } else {
      co_await try_landing(mover, max(kArrivalReach, mover.most_hover()));
      if (was_falling && is_grounded(mover.mode())) mover.set_velocity(flat(mover.velocity()));
    }
  } else if (mover.mode() == Mode::kWalking) {
    const float reach = walking_reach(mover);
    const Contact probe = co_await mover.ask(floor_probe(mover, reach));
    const std::optional<Support> support = co_await find_support(mover, probe, reach, mover.floor());
    if (support) {
      co_await stand_on(mover, *support);
    } else {
      mover.start_falling();
    }
  }
}

Task<> settle_and_return(const Mover& mover, bool is_inside) {
  const Vec3d feet = mover.feet();
  co_await settle(mover, is_inside);
  mover.put_feet(feet);
  mover.placement() = Placement::kArrived;
}

Query overlap_test(const Mover& mover) { return mover.capsule_query(Vec3f{}); }

}  // namespace

collision::Box surroundings_box(CharacterRef ref) {
  const Profile& profile = *ref[&Block::profile];
  const float reach = profile.stride.reach + profile.def.perch_extra;
  const Vec3f origin = narrow(ref[&Block::feet] + Vec3d{0, 0, profile.radius});
  return collision::swept_box<float>(origin, profile.radius,
                                     axis_of(ref[&Block::half_height], profile.radius), {}, {0, 0, -reach},
                                     2 * kSkin);
}

RowSet place(Probes& probes, std::span<Mover> movers) {
  RowSet were_inside;
  probes.ask_each(movers, overlap_test, [&](const Mover& mover, const Contact& hit) {
    const bool is_inside = must_be_put_out(mover, hit);
    if (is_inside) were_inside.add(mover.row());
    settle(mover, is_inside);
  });
  return were_inside;
}

void preview_placement(Probes& probes, std::span<Mover> movers) {
  probes.ask_each(movers, overlap_test, [](const Mover& mover, const Contact& hit) {
    settle_and_return(mover, must_be_put_out(mover, hit));
  });
}

}  // namespace throng::engine
