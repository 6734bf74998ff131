#include "engine/crowd/constraints.h"

#include "engine/crowd/kernels.h"
#include "simd/angles.h"
#include "simd/splitmix.h"

namespace throng::engine {
namespace {

// Pushes from all sides cancel, so a heap would only melt at its rim. Each goes a way of its own instead,
// such that the heap becomes an even disc. It tries another now and then, in case that one led into a corner.
Vec3f scattering_way(CharacterId id, float buried_time) {
  constexpr float kSecondsPerWay = 4;
  Random random(splitmix64(id) + static_cast<std::uint64_t>(buried_time / kSecondsPerWay));
  const Vec3d heading = direction_of(random.between(0, 360));
  return narrow(heading * sqrt(random.between(0, 1)));
}

}  // namespace

void build_constraints(const CrowdKernels& kernels, const PublishedRow* rows, const Reach& reach,
                       const Neighbours& neighbours, std::size_t count, float seconds,
                       Column<float>& buried_time, Constraints& constraints) {
  constraints.pushed = neighbours.buried;
  constraints.climb_limited = {};
  kernels.split_gaps(rows, reach, neighbours, count, seconds, constraints);
  neighbours.buried.for_each([&](std::size_t row) {
    const PublishedRow& own = rows[reach.place[row]];
    const Vec3f push = scattering_way(own.id, buried_time[row]) * longest_push(own.capsule.radius, seconds);
    constraints.push.x[row] = push.x;
    constraints.push.y[row] = push.y;
    buried_time[row] += seconds;
  });
}

}  // namespace throng::engine
