#include "collision/shapes/solids.h"

#include <algorithm>
#include <cmath>

#include "collision/shapes/hull.h"
#include "simd/angles.h"

namespace throng::collision {
namespace {

double area_of(const Corners& corners) {
  return length(cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
}

}  // namespace

std::shared_ptr<Shape> make_box(const BoxOf<double>& box, TreeBuilder& trees) {
  constexpr std::array<std::array<std::uint32_t, 4>, 6> kFaces{
      {{4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}, {0, 3, 2, 1}}};
  const auto& [low, high] = box;
  std::vector<Vec3d> corners;
  for (const double z : {low.z, high.z}) {
    corners.insert(corners.end(),
                   {{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}});
  }
  MeshBuilder mesh(std::move(corners));
  std::uint32_t source = 0;
  for (const auto& [a, b, c, d] : kFaces) {
    mesh.add(MeshBuilder::Indices{a, b, c}, source++);
    mesh.add(MeshBuilder::Indices{a, c, d}, source++);
  }
  std::shared_ptr<Shape> shape = std::move(mesh).finish(trees);
  if (low.x == high.x || low.y == high.y || low.z == high.z) return shape;
  for (const Vec3d& axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}})
    shape->planes.insert(shape->planes.end(), {{axis, dot(axis, high)}, {-axis, -dot(axis, low)}});
  return shape;
}

std::shared_ptr<Shape> make_convex(std::vector<Vec3d> points, TreeBuilder& trees) {
  Hull hull = hull_of(points);
  if (hull.faces.empty()) return nullptr;
  MeshBuilder mesh(std::move(points));
  for (std::uint32_t face = 0; face < hull.faces.size(); ++face) mesh.add(hull.faces[face], face);
  std::shared_ptr<Shape> shape = std::move(mesh).finish(trees);
  shape->planes = std::move(hull.planes);
  return shape;
}

// With rings `a` radians apart, the middle of a facet lies a^2 / 4 of the radius under its corners.
int rings_for(double radius) {
  constexpr double kMostSag = 1;  // cm
  return static_cast<int>(clamp(std::ceil(kPi / 4 * sqrt(radius / kMostSag)), 4.0, 50.0));
}

// The corners stand out as far as the facets' middles sink in.
std::shared_ptr<Shape> make_round(const Round& round, int rings, TreeBuilder& trees) {
  const Vec3d axis = unit(round.to - round.from) == Vec3d{} ? Vec3d{0, 0, 1} : unit(round.to - round.from);
  const Vec3d side = unit(cross(abs(axis.y) < 0.9 ? Vec3d{0, 1, 0} : Vec3d{1, 0, 0}, axis));
  const Vec3d other_side = cross(axis, side);
  const double radius = round.radius * (1 + square(kPi / 2 / rings) / 8);
  std::vector<Vec3d> points;
  for (int ring = 0; ring <= rings; ++ring) {
    const Vec3d latitude = direction_of(90.0 * ring / rings);
    const int count = std::max(static_cast<int>(std::ceil(4 * rings * latitude.y - 0.01)), 1);
    for (int i = 0; i < count; ++i) {
      const Vec3d longitude = direction_of(wrap_degrees(360.0 * i / count));
      const Vec3d out = (side * longitude.x + other_side * longitude.y) * (radius * latitude.y);
      const Vec3d along = axis * (radius * latitude.x);
      points.insert(points.end(), {round.to + out + along, round.from + out - along});
    }
  }
  std::shared_ptr<Shape> shape = make_convex(std::move(points), trees);
  if (shape) shape->round = round;
  return shape;
}

bool fill(Shape& mesh) {
  constexpr double kSameArea = 1e-3;  // as a share
  constexpr double kSameVolume = 1e-2;
  std::vector<Vec3d> points;
  for (std::uint32_t i = 0; i < mesh.triangle_count(); ++i) {
    for (const Vec3d& corner : mesh.corners(i)) points.push_back(corner);
  }
  Hull hull = hull_of(points);
  if (hull.faces.empty()) return true;

  // A hole or a fold changes the area. A shallow dent changes more the volume of the cones to a point inside.
  Vec3d middle{};
  for (const Vec3d& point : points) middle += point * (1 / static_cast<double>(points.size()));
  const auto measure = [&](const Corners& corners) {
    return Vec3d{area_of(corners),
                 abs(dot(cross(corners[0] - middle, corners[1] - middle), corners[2] - middle)), 0};
  };
  Vec3d own{};
  Vec3d whole{};
  for (std::uint32_t i = 0; i < mesh.triangle_count(); ++i) own += measure(mesh.corners(i));
  for (const auto& [a, b, c] : hull.faces) whole += measure({points[a], points[b], points[c]});
  if (abs(own.x - whole.x) > kSameArea * whole.x || abs(own.y - whole.y) > kSameVolume * whole.y)
    return false;
  mesh.planes = std::move(hull.planes);
  return true;
}

}  // namespace throng::collision
