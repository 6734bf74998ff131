// The walls of a floor plan, with gaps where stairs meet them.
#pragma once

#include <span>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

// Upright, from the floor.
struct Wall {
  Vec3d from, to;
  double height;
};

// Whatever wall lies along it is cut down to its height.
using Doorway = Wall;

// What stairs make of a plan, in the plan's units. A polygon is its corners, seen from above.
struct PlanChanges {
  std::vector<std::vector<Vec3d>> added, removed;  // in that order
  std::vector<Doorway> doorways;
};

// `tolerance` is how far from a doorway's line a wall may be.
std::vector<Wall> open_doorways(std::vector<Wall> walls, std::span<const Doorway> doorways, double tolerance);

}  // namespace throng::tools
