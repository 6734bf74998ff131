#include "tools/import/plan_walls.h"

namespace throng::tools {
namespace {

// Adds what is left of the wall.
void cut_doorway(const Wall& wall, const Doorway& doorway, double tolerance, std::vector<Wall>& left) {
  const Vec3d way = unit(wall.to - wall.from);
  const double span = length(wall.to - wall.from);
  const auto is_in_line = [&](const Vec3d& end) { return abs(cross(way, end - wall.from).z) <= tolerance; };
  const auto along = [&](const Vec3d& end) { return clamp(dot(end - wall.from, way), 0.0, span); };
  const double first = min(along(doorway.from), along(doorway.to));
  const double last = max(along(doorway.from), along(doorway.to));
  if (first == last || !is_in_line(doorway.from) || !is_in_line(doorway.to)) return left.push_back(wall);

  const Vec3d start = wall.from + way * first;
  const Vec3d end = wall.from + way * last;
  if (first > tolerance) left.push_back({wall.from, start, wall.height});
  if (doorway.height > 0) left.push_back({start, end, min(wall.height, doorway.height)});
  if (last < span - tolerance) left.push_back({end, wall.to, wall.height});
}

}  // namespace

std::vector<Wall> open_doorways(std::vector<Wall> walls, std::span<const Doorway> doorways,
                                double tolerance) {
  for (const Doorway& doorway : doorways) {
    std::vector<Wall> left;
    for (const Wall& wall : walls) cut_doorway(wall, doorway, tolerance, left);
    walls = std::move(left);
  }
  return walls;
}

}  // namespace throng::tools
