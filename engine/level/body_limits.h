// How far out a body may be, and how far it may go in a step.
#pragma once

#include <throng/throng.h>

#include "collision/body.h"

namespace throng::engine {

// A body's bounds are padded.
inline constexpr double kFarthestBound = THRONG_MAX_COORDINATE * 1.001;

inline double farthest_coordinate(const collision::Box& bounds) {
  return largest_of(max(magnitudes(bounds.low), magnitudes(bounds.high)));
}

// Of any corner of its shape's box. A small turn can take a large body a long way.
inline double farthest_travel(const collision::Body& body, const collision::Pose& from,
                              const collision::Pose& to) {
  const auto& [low, high] = body.shape().bounds;
  double farthest = 0;
  for (unsigned i = 0; i < 8; ++i) {
    const Vec3d corner = times(
        Vec3d{(i & 1U) != 0 ? high.x : low.x, (i & 2U) != 0 ? high.y : low.y, (i & 4U) != 0 ? high.z : low.z},
        body.scale());
    farthest = max(farthest, length_squared(to.to_world(corner) - from.to_world(corner)));
  }
  return sqrt(farthest);
}

}  // namespace throng::engine
