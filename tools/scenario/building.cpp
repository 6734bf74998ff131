#include "tools/scenario/building.h"

#include <algorithm>
#include <set>

#include "tools/messages.h"

namespace throng::tools {
namespace {

// All in centimetres.
constexpr double kSameElevation = 1;
constexpr double kThreshold = 30;  // the widest gap from a mouth to a plan that is bridged, such as a wall
constexpr double kHighestStepOff = 30;  // from a mouth onto a body that is no plan

Mouth mouth_in_level(const Body& body, const Mouth& mouth) {
  return {body.to_level(mouth.left), body.to_level(mouth.right)};
}

bool has_floor_at(const Body& body, const Vec3d& place, double tolerance) {
  const Vec3d point = body.from_level(place);
  const Mesh& mesh = body.shape->mesh;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const auto [a, b, c] = mesh.triangle(i);
    const Vec3d normal = mesh.area_normal(i);
    const auto is_inside = [&](const Vec3d& from, const Vec3d& to) {
      return cross(to - from, point - from).z * normal.z >= 0;
    };
    if (normal.z != 0 && is_inside(a, b) && is_inside(b, c) && is_inside(c, a) &&
        abs(dot(a - point, normal) / normal.z * body.scale.z) <= tolerance)
      return true;
  }
  return false;
}

bool opens_onto(const Mouth& mouth, const Body& storey) {
  return abs(mouth.left.z - storey.position.z) <= kSameElevation &&
         std::ranges::any_of(std::array{1.0, kThreshold / 2, kThreshold}, [&](double away) {
           return has_floor_at(storey, mouth.middle() + mouth.outward() * away, 2 * kSameElevation);
         });
}

// It overlaps the stairs and the plan a little, so that rounding leaves no slit with walls along it.
std::vector<Vec3d> threshold_of(const Mouth& mouth) {
  const Vec3d away = mouth.outward() * (kThreshold + 1);
  return {mouth.left, mouth.middle() - mouth.outward(), mouth.right, mouth.right + away, mouth.left + away};
}

}  // namespace

void Building::add_storey(std::size_t body, std::shared_ptr<const Plan> plan) {
  if (!level_[body].moves()) storeys_.push_back({body, std::move(plan)});
}

void Building::add_stairs(std::size_t body, Stairs stairs) {
  Body& own = level_[body];
  own.shape = std::make_shared<Shape>(Shape{std::move(stairs.mesh)});
  if (own.moves()) return;
  for (Vec3d& corner : stairs.footprint) corner = own.to_level(corner);
  for (Mouth& mouth : stairs.mouths) mouth = mouth_in_level(own, mouth);
  stairways_.push_back({body, std::move(stairs.footprint), std::move(stairs.mouths)});
}

std::vector<double> Building::elevations_at(const Body& body, const Mouth& mouth) const {
  std::set<double> found;
  Mouth placed = mouth_in_level(body, mouth);
  for (const Storey& storey : storeys_) {
    placed.left.z = placed.right.z = level_[storey.body].position.z;
    if (opens_onto(placed, level_[storey.body])) found.insert(placed.left.z - body.position.z);
  }
  return {found.begin(), found.end()};
}

void Building::join() {
  if (storeys_.empty()) return;
  for (const Stairway& stairway : stairways_) {
    for (const Mouth& mouth : stairway.mouths) require_floor(stairway, mouth);
  }
  for (const Storey& storey : storeys_) {
    const PlanChanges changes = changes_to(storey);
    if (!changes.removed.empty())
      level_[storey.body].shape = std::make_shared<Shape>(storey.plan->shape(changes));
  }
}

void Building::require_floor(const Stairway& stairway, const Mouth& mouth) const {
  if (std::ranges::any_of(storeys_,
                          [&](const Storey& storey) { return opens_onto(mouth, level_[storey.body]); }))
    return;
  for (std::size_t body = 0; body < level_.size(); ++body) {
    const bool is_storey = std::ranges::find(storeys_, body, &Storey::body) != storeys_.end();
    if (!is_storey && has_floor_at(level_[body], mouth.middle() + mouth.outward(), kHighestStepOff)) return;
  }
  const auto elevation_of = [&](const Storey& storey) { return level_[storey.body].position.z; };
  const double nearest = elevation_of(*std::ranges::min_element(
      storeys_, {}, [&](const Storey& storey) { return abs(elevation_of(storey) - mouth.left.z); }));
  throw BadInput(level_[stairway.body].origin,
                 "the stairs open onto no floor at " + point_text(mouth.middle()) +
                     (abs(nearest - mouth.left.z) > kSameElevation
                          ? "; the nearest plan's elevation is " + number_text(nearest)
                          : R"(; stairs are in centimetres, and a plan in metres unless it has "units")"));
}

// Stairs take their footprint from each storey whose floor or walls they would pass through.
PlanChanges Building::changes_to(const Storey& storey) const {
  const Body& body = level_[storey.body];
  const auto in_plan = [&](std::vector<Vec3d> points) {
    for (Vec3d& point : points) point = body.from_level(point) * (1 / storey.plan->axes.centimetres());
    return points;
  };
  const double floor = body.position.z;
  const double wall_top = floor + storey.plan->wall_height * body.scale.z;
  PlanChanges changes;
  for (const Stairway& stairway : stairways_) {
    if (stairway.mouths.front().left.z >= max(wall_top, floor + kSameElevation) ||
        stairway.mouths.back().left.z < floor - kSameElevation)
      continue;
    changes.removed.push_back(in_plan(stairway.footprint));
    for (const Mouth& mouth : stairway.mouths) {
      const std::vector<Vec3d> ends = in_plan({mouth.left, mouth.right});
      const bool is_entrance = opens_onto(mouth, body);
      if (is_entrance) changes.added.push_back(in_plan(threshold_of(mouth)));
      // A wall of this storey may also stand in the way of a mouth above it.
      if (is_entrance || mouth.left.z > floor + kSameElevation)
        changes.doorways.push_back({flat(ends[0]), flat(ends[1]), is_entrance ? 0 : ends[0].z});
    }
  }
  return changes;
}

}  // namespace throng::tools
