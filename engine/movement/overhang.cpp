#include "engine/movement/overhang.h"

#include "engine/movement/floor.h"

namespace throng::engine {

Task<bool> is_edged_over_drop(const Walker& walker, const Contact& probe) {
  constexpr float kOwnWayCosine = 0.7F;
  constexpr float kLongHeld = 0.95F;  // it has thought again since
  if (!is_edged_out(walker, probe)) co_return false;
  const Vec3f outward = unit(flat(probe.normal));
  const bool is_own_way = dot(outward, walker.ref().get(&Steering::leg)) > kOwnWayCosine;
  if (is_own_way && walker.ref().get(&Steering::crowding) > kLongHeld && !walker.touches_neighbour())
    co_return false;

  const Vec3f down{0, 0, -(2 * walker.radius() + walking_reach(walker))};
  const Contact below = co_await walker.ask(walker.query(walker.origin(), {0, 0}, down));
  if (below.blocked() || !is_own_way) co_return !below.blocked();
  const Vec3d across = walker.origin() + widen(outward * (1.8F * walker.radius()));
  const Contact beyond = co_await walker.ask(walker.query(across, {0, 0}, down));
  co_return !beyond.blocked();
}

}  // namespace throng::engine
