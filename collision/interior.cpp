#include "collision/interior.h"

#include <cmath>

namespace throng::collision {
namespace {

// Calls `visit(normal, depth)` for each face, with the normal in the body's frame, until it returns false.
template <class Visit>
bool for_each_face(const Body& solid, const Vec3d& point, Visit visit) {
  const Vec3d local = solid.pose().to_local(point);
  const Vec3d shrink{1 / solid.scale().x, 1 / solid.scale().y, 1 / solid.scale().z};
  for (const auto& [unscaled, offset] : solid.shape().planes) {
    const Vec3d normal = times(unscaled, shrink);
    const double per_length = 1 / length(normal);
    if (!visit(normal * per_length, (offset - dot(normal, local)) * per_length)) return false;
  }
  return true;
}

// Calls `visit(way)` with the way straight out of each face.
template <class Visit>
void for_each_way_out(const Body& solid, const Vec3d& centre, Capsule capsule, Visit visit) {
  for_each_face(solid, centre, [&](const Vec3d& local_normal, double depth) {
    const Vec3d normal = solid.pose().rotation(local_normal);
    visit(WayOut{normal, depth + capsule.radius + abs(normal.z) * capsule.axis / 2});
    return true;
  });
}

}  // namespace

bool holds(const Body& body, const Vec3d& point, double least_depth) {
  return body.is_solid() && for_each_face(body, point, [&](const Vec3d& /*normal*/, double depth) {
           return depth > least_depth;
         });
}

std::uint32_t solid_around(const Scenery& scenery, const Filter& filter, const Vec3d& point,
                           double least_depth) {
  std::uint32_t found = kNoBody;
  if (!scenery.fixed->has_had_solids() && !scenery.moving->has_had_solids()) return found;
  scenery.for_each_near({narrow(point), narrow(point)}, filter, [&](std::uint32_t id) {
    if (id < found && holds(scenery.body(id), point, least_depth)) found = id;
  });
  return found;
}

WayOut nearest_way_out(const Body& solid, const Vec3d& centre, Capsule capsule, double most_z) {
  WayOut nearest{{}, HUGE_VAL};
  for_each_way_out(solid, centre, capsule, [&](const WayOut& way) {
    if (way.distance < nearest.distance && abs(way.direction.z) <= most_z) nearest = way;
  });
  return nearest;
}

double distance_out(const Body& solid, const Vec3d& centre, Capsule capsule, const Vec3d& direction) {
  double least = HUGE_VAL;
  for_each_way_out(solid, centre, capsule, [&](const WayOut& way) {
    if (const double rate = dot(way.direction, direction); rate > 0) least = min(least, way.distance / rate);
  });
  return least;
}

}  // namespace throng::collision
