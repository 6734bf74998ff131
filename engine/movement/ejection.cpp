#include "engine/movement/ejection.h"

#include <array>
#include <cmath>

#include "collision/interior.h"
#include "engine/movement/depenetration.h"

namespace throng::engine {
namespace {

constexpr double kExitMargin = 0.125;  // cm of clearance
constexpr int kMostSolidsCrossed = 64;

// A way through other solids counts as this many times as long, and one with no ground below it as endless.
constexpr double kCrossingCost = 4;
constexpr double kFallingCost = 1e15;
constexpr float kDeepestGround = 1e5F;  // cm

// A face between two solids is inside both.
std::uint32_t solid_at(const Mover& mover, const Vec3d& centre) {
  return collision::solid_around(mover.surroundings().scenery(), mover.filter(), centre,
                                 -collision::kOverlapDepth);
}

// Level headings count from the nearest side's, so that turning the scene turns the answer.
auto ways_out_of(const collision::Body& solid, const Mover& mover) {
  constexpr double kSteepestSide = 0.9;
  constexpr std::size_t kHeadings = 8;
  const Vec3d side =
      collision::nearest_way_out(solid, mover.centre(), mover.capsule(), kSteepestSide).direction;
  std::array<Vec3d, kHeadings + 3> ways{{{0, 0, 1}, {0, 0, -1}}};
  for (std::size_t i = 0; i < kHeadings; ++i)
    ways[2 + i] = direction_of(wrap_degrees(heading_of(side) + 360.0 * static_cast<double>(i) / kHeadings));
  ways.back() = collision::nearest_way_out(solid, mover.centre(), mover.capsule()).direction;
  return ways;
}

// Infinite if there are too many.
double distance_past_solids(const Mover& mover, const Vec3d& start, const Vec3d& way) {
  double distance = 0;
  for (int crossed = 0; crossed < kMostSolidsCrossed && distance < THRONG_MAX_SWEEP; ++crossed) {
    const Vec3d centre = start + way * distance;
    const std::uint32_t id = solid_at(mover, centre);
    if (id == collision::kNoBody) return distance;
    distance +=
        collision::distance_out(mover.surroundings().scenery().body(id), centre, mover.capsule(), way) +
        kExitMargin;
  }
  return HUGE_VAL;
}

enum class Crossing { kNothing, kSolids, kHollow };

// What the centre's way from `start` goes through, beside the solid that it starts in.
Task<Crossing> look_back(const Mover& mover, Vec3d start, std::uint32_t first_solid) {
  const collision::Scenery& scenery = mover.surroundings().scenery();
  const collision::Box box =
      collision::Box{narrow(min(start, mover.centre())), narrow(max(start, mover.centre()))}.padded(1);
  Crossing crossing = Crossing::kNothing;
  for (std::uint32_t least = 0, id = 0; crossing != Crossing::kHollow; least = id + 1) {
    id = collision::kNoBody;
    scenery.for_each_near(box, mover.filter(), [&](std::uint32_t near) {
      if (near >= least && near < id && near != first_solid) id = near;
    });
    if (id == collision::kNoBody) break;
    collision::Asker asker{{0, collision::Filter::only(id)}};
    const Contact face = co_await mover.ask(Query(start, {0, 0}, narrow(mover.centre() - start), &asker));
    if (face.blocked()) crossing = scenery.body(id).is_solid() ? Crossing::kSolids : Crossing::kHollow;
  }
  co_return crossing;
}

// Of coming from `start` to where it now is, which this may change a little. Infinite if it may not.
Task<double> cost_of_exit(const Mover& mover, Vec3d start, std::uint32_t first_solid) {
  const Contact overlap = co_await mover.ask(mover.query(mover.origin(), mover.capsule(), {}));
  if (overlap.blocked()) {
    const std::optional<Vec3f> push = co_await push_out(mover, overlap);
    if (!push) co_return HUGE_VAL;
    mover.move_by(*push);
  }
  const Crossing crossing = co_await look_back(mover, start, first_solid);
  const bool sinks = mover.centre().z < start.z - kSameHeight;
  if (crossing == Crossing::kHollow || (crossing == Crossing::kSolids && sinks) || is_in_solid(mover))
    co_return HUGE_VAL;
  const Contact ground = co_await mover.ask(mover.query(mover.origin(), {0, 0}, {0, 0, -kDeepestGround}));
  const double cost = length(mover.centre() - start) * (crossing == Crossing::kSolids ? kCrossingCost : 1);
  co_return ground.blocked() ? cost : cost + kFallingCost;
}

}  // namespace

bool is_in_solid(const Mover& mover) { return solid_at(mover, mover.centre()) != collision::kNoBody; }

Task<bool> eject(const Mover& mover) {
  const Vec3d feet = mover.feet();
  const Vec3d start = mover.centre();
  const std::uint32_t solid = solid_at(mover, start);
  const auto ways = ways_out_of(mover.surroundings().scenery().body(solid), mover);
  Vec3d best = feet;
  double least_cost = HUGE_VAL;
  for (const Vec3d& way : ways) {
    const double distance = distance_past_solids(mover, start, way);
    if (distance >= least_cost) continue;
    mover.put_feet(feet + way * distance);
    const double cost = co_await cost_of_exit(mover, start, solid);
    if (cost >= least_cost) continue;
    least_cost = cost;
    best = mover.feet();
  }
  mover.put_feet(best);
  co_return least_cost < HUGE_VAL;
}

}  // namespace throng::engine
