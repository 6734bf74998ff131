#include "engine/movement/surfaces.h"

#include "engine/movement/riding.h"

namespace throng::engine {
namespace {

// Null unless it walks on a body.
const collision::Body* ground_of(const Mover& mover) {
  const std::uint32_t id = mover.floor().body;
  return mover.mode() == Mode::kWalking ? mover.surroundings().scenery().level_of(id).find(id) : nullptr;
}

Vec3f belt_of(const collision::Body* ground) {
  if (ground == nullptr || ground->traits().surface.velocity == Vec3f{}) return {};
  return within_speed_limit(narrow(ground->pose().rotation(widen(ground->traits().surface.velocity))));
}

}  // namespace

void feel_surfaces(Workspace& workspace, Block& block) {
  for (std::size_t row = 0; row < block.count; ++row) {
    const Mover mover({&block, row}, workspace);
    const collision::Body* ground = ground_of(mover);
    workspace.tick.grip[row] = ground != nullptr ? ground->traits().surface.friction : 1;
    if (const Vec3f left = block.ride->belt[row]; left != Vec3f{}) {
      if (!is_grounded(mover.mode()) && mover.mode() != Mode::kNone) inherit(mover, left);
    }
    block.ride->belt.set(row, belt_of(ground));
  }
}

Vec3f board_belt(const Mover& mover) {
  const Vec3f before = mover.ref()[&Ride::belt];
  mover.ref().set(&Ride::belt, belt_of(ground_of(mover)));
  return flat(inheritable(mover, before - mover.ref()[&Ride::belt]));
}

bool Carried::are_in(const Block& block) {
  const Ride* ride = block.ride.get();
  return ride != nullptr && anyone(block.count, [&](std::size_t row) {
           return abs(ride->belt.x[row]) + abs(ride->belt.y[row]) + abs(ride->catch_up.x[row]) +
                      abs(ride->catch_up.y[row]) >
                  0;
         });
}

void Carried::add_drift(Block& block, const TickState& tick) {
  rows_ = {};
  if (!are_in(block)) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    const Vec3f drift = drift_of(*block.ride, row);
    if (drift == Vec3f{} || tick.slice[row] == 0 || block.mode[row] != Mode::kWalking) continue;
    rows_.add(row);
    own_.set(row, block.velocity[row]);
    drift_.set(row, drift);
    block.velocity.set(row, own_[row] + drift);
  }
}

// A wall takes from its own velocity only what ran into that wall, so one who is held there stands still.
void Carried::remove_drift(Block& block) {
  rows_.for_each([&](std::size_t row) {
    const Vec3f own = block.placement[row] == Placement::kStuck ? Vec3f{} : own_[row];
    const Vec3f lost = own_[row] + drift_[row] - block.velocity[row];
    block.velocity.set(row, own - unit(lost) * clamp(dot(own, unit(lost)), 0.0F, length(lost)));
  });
}

}  // namespace throng::engine
