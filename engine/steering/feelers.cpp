#include "engine/steering/feelers.h"

#include "engine/movement/stride_rules.h"

namespace throng::engine {
namespace {

constexpr float kLookAhead = 60;  // cm

// s. A slow walker with a path needs it less often.
float look_interval(const Block& block, std::size_t row) {
  constexpr float kLongest = 3 * kLookEvery;
  if (!block.steering->has_goal(row) || block.steering->wall[row] != Vec3f{}) return kLookEvery;
  return clamp(0.6F * kLookAhead / max(length(block.steering->wish[row]), 1.0F), kLookEvery, kLongest);
}

// The capsule is raised over anything that stairs could bring into its way.
collision::Query feeler(const Block& block, std::size_t row, const Vec3f& way, collision::Asker& asker) {
  constexpr float kStairSlope = 0.8F;
  const Profile& profile = *block.profile[row];
  const float axis = axis_of(block.half_height[row], profile.radius);
  const float raise = min(profile.def.step_height + kStairSlope * kLookAhead, axis);
  return {block.feet[row] + Vec3d{0, 0, profile.radius + raise},
          {profile.radius, axis - raise},
          way * kLookAhead,
          &asker};
}

}  // namespace

void feel_for_walls(const Block& block, const RowSet& due, collision::Sweeper& sweeper,
                    Column<collision::Asker>& askers, Steering& steering) {
  Column<collision::Query> queries;
  Column<collision::Hit> hits;
  std::size_t count = 0;
  due.for_each([&](std::size_t row) {
    // Not all in the same tick.
    steering.look_left[row] =
        look_interval(block, row) * (0.75F + static_cast<float>(block.id[row] % 8) / 16);
    steering.wall.set(row, {});
    steering.wall_gap[row] = 0;
    const throng_profile_def& def = block.profile[row]->def;
    // A pedestrian's path keeps it off walls.
    if (def.avoidance && !(def.time_gap > 0 && steering.has_goal(row)) && block.mode[row] == Mode::kWalking &&
        steering.wish[row] != Vec3f{})
      queries[count++] = feeler(block, row, unit(steering.wish[row]), askers[row]);
  });
  sweeper.run({queries, count}, hits);
  for (std::size_t i = 0; i < count; ++i) {
    const auto row = static_cast<std::size_t>(queries[i].asker - askers);
    if (!hits[i].blocked() || block.profile[row]->surface_of(hits[i].normal) != Surface::kWall) continue;
    steering.wall.set(row, unit(flat(hits[i].normal)));
    steering.wall_gap[row] = -dot(hits[i].normal, queries[i].delta) * hits[i].t;
  }
}

}  // namespace throng::engine
