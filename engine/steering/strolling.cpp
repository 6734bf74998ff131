#include "engine/steering/strolling.h"

#include <algorithm>

#include "engine/navigation/goal_part.h"
#include "engine/navigation/ray.h"
#include "engine/steering/intent.h"
#include "simd/splitmix.h"

namespace throng::engine {
namespace {

constexpr double kLongestStroll = 2000;  // cm along each axis

}  // namespace

void begin_stroll(const Traveller& traveller) {
  constexpr int kTries = 4;
  const auto holds_it = [&](const Goal& goal) {
    return !goal.is_point() && goal.is_reached(traveller.feet(), 0);
  };
  const auto goal = std::ranges::find_if(traveller.goals(), holds_it);
  if (goal == traveller.goals().end() || !is_grounded(traveller.block.mode[traveller.row])) return;
  const std::optional<NavPlace> here = traveller.locate();
  // No farther along a narrow box than it is wide.
  const Vec3d size = goal->box.high - goal->box.low;
  const double range = std::min({size.x, size.y, kLongestStroll});
  const Vec3d inset = Vec3d{1, 1, 0} * min(double{traveller.profile.radius}, range / 2);
  const Vec3d low = max(goal->box.low + inset, traveller.feet() - Vec3d{range, range, 0});
  const Vec3d high = min(goal->box.high - inset, traveller.feet() + Vec3d{range, range, 0});
  Random random(splitmix64(traveller.block.id[traveller.row]));
  for (int i = 0; here && i < kTries; ++i) {
    const double x = random.between(low.x, high.x);
    const RayEnd end =
        cast_ray(traveller.mesh, *here, {x, random.between(low.y, high.y), 0}, Passes::kFirmAndOpen);
    if (end.is_blocked() || !is_reached_from(traveller.mesh, *goal, end.place.point)) continue;
    traveller.steering.hindrance[traveller.row] = 0;
    return traveller.head_for(end.place.point, true);
  }
}

void review_stroll(const Traveller& traveller, float seconds) {
  constexpr float kHeldUp = 0.9F;
  const Block& block = traveller.block;
  Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  const Vec3f way = narrow(steering.corner[row] - traveller.feet());
  const bool is_taken_over = flat(block.acceleration[row]) != Vec3f{} ||
                             block.request_kind[row] != Request::kNone || length(way) > 2 * kLongestStroll;
  if (is_taken_over || steering.crowding[row] > kHeldUp ||
      dot(way, steering.leg[row]) < corner_reach(block.velocity[row], seconds))
    steering.halt(row);
}

}  // namespace throng::engine
