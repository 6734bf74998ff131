#include "tools/scenario/scenario.h"

#include "simd/angles.h"
#include "simd/splitmix.h"

namespace throng::tools {
namespace {

// Run 0 has the file's own seeds. Others are hashed, so that run 1 of seed 0 is not run 0 of seed 1.
std::uint64_t seed_in_run(std::uint64_t own, std::uint64_t run) {
  return run == 0 ? own : own + splitmix64(run);
}

}  // namespace

Shape shape_of(Heightfield field) {
  Mesh mesh;
  const std::uint32_t columns = field.columns;
  for (std::uint32_t i = 0; i < field.heights.size(); ++i) {
    const std::uint32_t column = i % columns;
    const std::uint32_t row = i / columns;
    mesh.vertices.push_back({column * field.spacing[0], row * field.spacing[1], field.heights[i]});
    if (column + 1 == columns || i + columns >= field.heights.size()) continue;
    if (!field.holes.empty() && field.holes[i - row] != 0) {
      mesh.indices.insert(mesh.indices.end(), 6, i);
    } else {
      mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + columns + 1, i, i + columns + 1, i + columns});
    }
  }
  return {std::move(mesh), std::move(field)};
}

throng_pose Body::pose_at(double time) const {
  const double travel =
      reverse_every > 0 ? reverse_every - abs(std::fmod(time, 2 * reverse_every) - reverse_every) : time;
  const Vec3d place = position + velocity * travel;
  const Vec3d half_turn = direction_of(wrap_degrees(yaw + yaw_rate * time) / 2);
  return {{place.x, place.y, place.z}, {0, 0, half_turn.y, half_turn.x}};
}

Vec3d Body::to_level(const Vec3d& point) const {
  return turned(times(point, scale), yaw == 0 ? Vec3d{1, 0, 0} : direction_of(yaw)) + position;
}

Vec3d Body::from_level(const Vec3d& point) const {
  const Vec3d scaled = turned(point - position, direction_of(-yaw));
  return {scaled.x / scale.x, scaled.y / scale.y, scaled.z / scale.z};
}

std::array<Vec3d, 3> Body::triangle(std::size_t i) const {
  std::array<Vec3d, 3> corners = shape->mesh.triangle(i);
  for (Vec3d& corner : corners) corner = to_level(corner);
  if (scale.x * scale.y * scale.z < 0) std::swap(corners[1], corners[2]);
  return corners;
}

Mesh Body::placed_mesh() const {
  Mesh mesh = shape->mesh;
  mesh.place(scale, yaw, position);
  return mesh;
}

std::uint64_t seed_of(const Scenario& scenario, const Group& group) {
  return splitmix64(seed_in_run(group.spawn_seed, scenario.seed)) +
         static_cast<std::uint64_t>(&group - scenario.groups.data());
}

std::uint64_t seed_of(const Scenario& scenario, const Group& group, Draw draw, std::size_t stage) {
  return splitmix64(splitmix64(~seed_of(scenario, group)) ^ splitmix64(static_cast<std::uint64_t>(draw))) +
         stage;
}

std::optional<std::uint64_t> wander_seed_of(const Scenario& scenario, const Group& group) {
  if (!group.wander_seed) return std::nullopt;
  return seed_in_run(*group.wander_seed, scenario.seed);
}

Scenario wandering_crowd(Body level, std::size_t count) {
  constexpr double kSeconds = 10;
  constexpr double kFallBeforeRespawn = 500;
  Scenario scenario;
  scenario.duration = kSeconds;
  scenario.kill_z = level.shape->mesh.bounds().low.z - kFallBeforeRespawn;
  Group& crowd = scenario.groups.emplace_back();
  crowd.count = count;
  crowd.wander_seed = 0;
  crowd.origin = level.origin;
  crowd.name = "crowd";
  scenario.level.push_back(std::move(level));
  return scenario;
}

}  // namespace throng::tools
