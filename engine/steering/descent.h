// A pedestrian's way down a travel-time field, a short stretch at a time.
#pragma once

#include "engine/navigation/marching.h"
#include "engine/navigation/path.h"

namespace throng::engine {

enum class Descent {
  kLost,      // the field does not reach it
  kOnward,    // it has new corners
  kNearGoal,  // likewise, and they end where a goal is
};

Descent descend(const NavMesh& mesh, const NavPlace& here, const TravelTimes& times, PathScratch& scratch,
                Corners& corners);

}  // namespace throng::engine
