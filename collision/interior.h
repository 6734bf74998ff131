// The inside of solid bodies, of which sweeps know nothing, since they meet only triangles.
#pragma once

#include "collision/sweeper.h"

namespace throng::collision {

// Whether it is over `least_depth` (cm) behind every face of a solid body.
bool holds(const Body& body, const Vec3d& point, double least_depth);

// The lowest-numbered body that does; kNoBody for none.
std::uint32_t solid_around(const Scenery& scenery, const Filter& filter, const Vec3d& point,
                           double least_depth);

// For a capsule whose centre is in a solid.
struct WayOut {
  Vec3d direction;
  double distance;  // cm, until all of it is past a face
};

// Straight out of a face whose normal has no more than `most_z`, up or down. With none, it has no direction.
WayOut nearest_way_out(const Body& solid, const Vec3d& centre, Capsule capsule, double most_z = 2);
double distance_out(const Body& solid, const Vec3d& centre, Capsule capsule, const Vec3d& direction);

}  // namespace throng::collision
