// The convex hull of some points, by quickhull (Barber, Dobkin and Huhdanpaa, 1996). It decides with whole
// numbers, on a grid of a million steps across their box, so no rounding can leave it open or folded.
#pragma once

#include <span>

#include "collision/shapes/shape.h"

namespace throng::collision {

// Empty if the points lie in one plane.
struct Hull {
  std::vector<std::array<std::uint32_t, 3>> faces;  // anticlockwise from outside
  std::vector<Plane> planes;                        // of each
};

Hull hull_of(std::span<const Vec3d> points);

}  // namespace throng::collision
