#include "engine/baking/faces.h"

#include <algorithm>

namespace throng::engine {

collision::Box column_over(const NavSize& size, TileKey key) {
  constexpr double kEndless = 4 * THRONG_MAX_COORDINATE;
  const auto [low, high] =
      Rectangle<double>{size.origin_of(key), size.origin_of({key.x + 1, key.y + 1})}.padded(size.border());
  return collision::Box{narrow(at_height(low, -kEndless)), narrow(at_height(high, kEndless))}.padded(1);
}

namespace baking {

jobs::List<Face> gather_faces(std::span<const PosedBody> bodies, const NavSize& size, TileKey key) {
  constexpr double kUprightZ = 1e-3;
  const collision::Box column = column_over(size, key);
  const Vec3d origin = size.origin_of(key).level();
  const auto square = Rectangle<double>{{0, 0}, {size.tile_width(), size.tile_width()}}.padded(size.border());
  jobs::List<Face> faces;
  jobs::List<std::uint32_t> triangles;
  for (const auto& [body, pose] : bodies) {
    const collision::Box bounds = body->bounds_at(pose);
    triangles.clear();
    body->shape().nominate(
        body->local_box({max(column.low, bounds.low), min(column.high, bounds.high)}, pose), triangles);
    std::ranges::sort(triangles);
    triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
    for (const std::uint32_t triangle : triangles) {
      collision::Corners corners = body->shape().corners(triangle);
      for (Vec3d& corner : corners) corner = pose.to_world(times(corner, body->scale())) - origin;
      auto& [a, b, c] = corners;
      const Vec3d low = min(a, min(b, c));
      const Vec3d high = max(a, max(b, c));
      if (!square.overlaps({from_above(low), from_above(high)})) continue;
      if (cross(b - a, c - a).z < 0) std::swap(b, c);
      const Vec3d normal = unit(cross(b - a, c - a));
      const bool is_floor = normal.z >= size.walkable_z;
      faces.push_back({corners,
                       {from_above(low), from_above(high)},
                       low.z,
                       high.z,
                       is_floor ? from_above(normal) * (-1 / normal.z) : Vec2d{},
                       is_floor,
                       normal.z < kUprightZ,
                       body->traits().allows_step_up});
    }
  }
  return faces;
}

}  // namespace baking
}  // namespace throng::engine
