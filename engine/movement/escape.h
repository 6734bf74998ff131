// Escaping: the last resort of a walker that is hemmed in.
//
// Walking is not quite reversible. A walker follows the floor down farther than it steps up, leans down past
// what it may not climb, and meets a tight gap at another height than the one at which it came through. In
// the open it goes round. In a pocket it may leave by any way that it could have come in by.
#pragma once

#include "engine/movement/ground_move.h"

namespace throng::engine {

// An upright face that reaches above any way out. A walker that meets only these has no need to look for one.
bool is_sheer(const Mover& mover, const Contact& hit);

// Two walls that all but face each other may leave room for a thinner skin.
inline bool is_gap(const Vec3f& wall, const Vec3f& other) {
  constexpr float kOpposed = -0.97F;
  return dot(wall, other) < kOpposed;
}

// Whether the level has left so little of the current stride that a way out is worth looking for.
bool is_held_back(const Walker& walker);

// Takes the current stride again along a way out, if the walker may and that gets it farther.
Task<> try_escape(Walker& walker);

}  // namespace throng::engine
