#include "engine/baking/faces.h"

#include <algorithm>
#include <bit>

#include "simd/splitmix.h"

namespace throng::engine {

collision::Box column_over(const NavSize& size, TileKey key) {
  constexpr double kEndless = 4 * THRONG_MAX_COORDINATE;
  const auto [low, high] =
      Rectangle<double>{size.origin_of(key), size.origin_of({key.x + 1, key.y + 1})}.padded(size.border());
  return collision::Box{narrow(at_height(low, -kEndless)), narrow(at_height(high, kEndless))}.padded(1);
}

namespace baking {
namespace {

// Makes `first` a panel if the triangle completes one.
bool complete_panel(Face& first, const Face& second) {
  if (!first.is_upright || first.is_panel || first.allows_step_up != second.allows_step_up) return false;
  std::array<Vec3d, 6> all{first.corners[0],  first.corners[1],  first.corners[2],
                           second.corners[0], second.corners[1], second.corners[2]};
  std::ranges::sort(all, {}, [](const Vec3d& v) { return std::tie(v.x, v.y, v.z); });
  if (std::unique(all.begin(), all.end()) != all.begin() + 4 || flat(all[0]) != flat(all[1]) ||
      flat(all[2]) != flat(all[3]))
    return false;
  // They must lie on either side of a diagonal.
  const auto lacks = [](const Face& face, const Vec3d& corner) {
    return std::find(face.corners.begin(), face.corners.begin() + 3, corner) == face.corners.begin() + 3;
  };
  const auto lack = [&](const Vec3d& a, const Vec3d& b) {
    return (lacks(first, a) && lacks(second, b)) || (lacks(first, b) && lacks(second, a));
  };
  if (!lack(all[0], all[3]) && !lack(all[1], all[2])) return false;
  first.corners = {all[0], all[1], all[3], all[2]};
  first.bottom = min(first.bottom, second.bottom);
  first.top = max(first.top, second.top);
  return first.is_panel = true;
}

// Floors all run anticlockwise, so two that lie side by side have their edge in opposite directions.
void mark_inland(std::span<Face> faces) {
  struct Edge {
    const Vec3d *from = nullptr, *to = nullptr;
  };
  jobs::List<Edge> edges(std::bit_ceil(6 * faces.size() + 1));
  const auto slot_of = [&](const Vec3d& from, const Vec3d& to) -> Edge& {
    const auto bits = [](double x) { return std::bit_cast<std::uint64_t>(x); };
    for (std::uint64_t at = splitmix64(bits(from.x + 0.7 * from.y + 0.3 * from.z + 1.9 * to.x + 2.3 * to.y));;
         ++at) {
      Edge& edge = edges[at & (edges.size() - 1)];
      if (edge.from == nullptr || (*edge.from == from && *edge.to == to)) return edge;
    }
  };
  for (const Face& face : faces) {
    if (face.is_floor)
      for_each_side(std::span(face.corners).first<3>(), [&](const Vec3d& from, const Vec3d& to) {
        slot_of(from, to) = {&from, &to};
      });
  }
  for (Face& face : faces) {
    face.is_inland = face.is_floor;
    for_each_side(std::span(face.corners).first<3>(), [&](const Vec3d& from, const Vec3d& to) {
      face.is_inland = face.is_inland && slot_of(to, from).from != nullptr;
    });
  }
}

}  // namespace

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
      const Face face{{a, b, c, c},
                      {from_above(low), from_above(high)},
                      low.z,
                      high.z,
                      is_floor ? from_above(normal) * (-1 / normal.z) : Vec2d{},
                      is_floor,
                      normal.z < kUprightZ,
                      body->traits().allows_step_up};
      if (faces.empty() || !face.is_upright || !complete_panel(faces.back(), face)) faces.push_back(face);
    }
  }
  mark_inland(faces);
  return faces;
}

}  // namespace baking
}  // namespace throng::engine
