#pragma once

#include "simd/vector.h"

namespace throng::tools {

// The point of a segment that is nearest to `point`.
inline Vec3d nearest_between(const Vec3d& from, const Vec3d& to, const Vec3d& point) {
  const Vec3d along = to - from;
  if (along == Vec3d{}) return from;
  return from + along * clamp(dot(point - from, along) / length_squared(along), 0.0, 1.0);
}

}  // namespace throng::tools
