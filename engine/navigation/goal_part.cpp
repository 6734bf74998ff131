#include "engine/navigation/goal_part.h"

#include <algorithm>

namespace throng::engine {
namespace {

constexpr double kUsualHover = 2;  // cm from the mesh up to the feet

std::optional<GoalPart> part_of_box(const NavMesh& mesh, NavTile& tile, std::uint32_t polygon,
                                    const Goal& goal) {
  const Rectangle<double> inside = inside_of(goal);
  const Rectangle<double> local{inside.low - tile.origin, inside.high - tile.origin};
  const Rectangle<float>& bounds = tile.baked->polygons[polygon].bounds;
  if (!local.overlaps({widened(bounds.low), widened(bounds.high)})) return std::nullopt;
  jobs::List<Vec2d> part;
  clip_outline(tile.outline_of(polygon), local, part);
  if (part.empty()) return std::nullopt;
  const auto feet_at = [&](const Vec2d& point) {
    return mesh.place_on(tile, polygon, narrowed(point)).point;
  };
  const auto depth_at = [&](const Vec2d& point) {
    const double z = feet_at(point).z + kUsualHover;
    return min(z - goal.box.low.z, goal.box.high.z - z);
  };
  const Rectangle<double> around = Rectangle<double>::around(part);
  Vec2d best = middle_of(part);
  if (depth_at(best) >= 0 &&
      std::ranges::all_of(part, [&](const Vec2d& vertex) { return depth_at(vertex) >= 0; }))
    return GoalPart{{around.low + tile.origin, around.high + tile.origin}, feet_at(best)};
  // The ground may rise or dip into the box anywhere.
  const double cell = mesh.size().cell;
  const bool is_level =
      feet_at(around.low).z == feet_at(around.high).z && tile.baked->polygons[polygon].is_planar();
  for (int row = 0; !is_level && row * cell <= around.high.y - around.low.y; ++row) {
    for (int column = 0; column * cell <= around.high.x - around.low.x; ++column) {
      const Vec2d point = nearest_within_outline(part, around.low + Vec2d{column * cell, row * cell});
      if (depth_at(point) > depth_at(best)) best = point;
    }
  }
  if (depth_at(best) < 0) return std::nullopt;
  return GoalPart{{best + tile.origin, best + tile.origin}, feet_at(best)};
}

}  // namespace

bool is_reached_from(const NavMesh& mesh, const Goal& goal, const Vec3d& ground) {
  return goal.is_reached(ground + Vec3d{0, 0, kUsualHover},
                         max(double{mesh.size().step_height}, 2 * kUsualHover));
}

Rectangle<double> inside_of(const Goal& goal) {
  constexpr double kInset = 10;  // cm
  const Vec3d size = goal.box.high - goal.box.low;
  const Vec2d inset{min(size.x / 4, kInset), min(size.y / 4, kInset)};
  return {from_above(goal.box.low) + inset, from_above(goal.box.high) - inset};
}

std::optional<GoalPart> part_of_goal(const NavMesh& mesh, NavTile& tile, std::uint32_t polygon,
                                     const Goal& goal) {
  if (!goal.is_point()) return part_of_box(mesh, tile, polygon, goal);
  const Vec2f local = tile.to_local(goal.box.low);
  if (length(tile.baked->polygons[polygon].bounds.nearest_to(local) - local) > goal.reach)
    return std::nullopt;
  const Vec3d near = mesh.nearest_on(tile, polygon, goal.box.low).point;
  if (!is_reached_from(mesh, goal, near)) return std::nullopt;
  return GoalPart{{from_above(near), from_above(near)}, near};
}

}  // namespace throng::engine
