// Slow geometry in double precision, which shares no method with the engine: distances come from searching a
// convex function, and times of contact from searching those distances.
#pragma once

#include <array>
#include <optional>

#include "tools/scenario/mesh.h"

namespace throng::test::oracle {

using Triangle = std::array<Vec3d, 3>;

// Upright, by its centre.
struct Capsule {
  Vec3d centre;
  double radius, half_height;
};

double distance(const Vec3d& point, const Triangle& triangle);
double distance_to_axis(const Vec3d& point, const Capsule& capsule);

// Negative when the capsule is in the triangle, down to minus its radius.
double clearance(const Capsule& capsule, const Triangle& triangle);

// The least over a mesh, or `enough` if that is less.
double clearance(const Capsule& capsule, const tools::Mesh& mesh, double enough);

// The first fraction of `delta` at which the clearance is at most `gap`.
std::optional<double> time_of_contact(const Capsule& capsule, const Vec3d& delta, const Triangle& triangle,
                                      double gap);

// Whether the line between two points passes through the mesh.
bool crosses(const Vec3d& from, const Vec3d& to, const tools::Mesh& mesh);

}  // namespace throng::test::oracle
