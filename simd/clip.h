// Cutting a convex polygon down to a box (Sutherland and Hodgman, 1974).
#pragma once

#include <vector>

#include "simd/vector.h"

namespace throng {

// Keeps the part where dot(point, axis) <= limit.
template <class T>
void clip_to_plane(std::vector<Vec3<T>>& polygon, const Vec3<T>& axis, T limit) {
  std::vector<Vec3<T>> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3<T>& from = polygon[i];
    const Vec3<T>& to = polygon[(i + 1) % polygon.size()];
    const T from_beyond = dot(from, axis) - limit;
    const T to_beyond = dot(to, axis) - limit;
    if (from_beyond <= 0) kept.push_back(from);
    if (from_beyond * to_beyond < 0)
      kept.push_back(from + (to - from) * (from_beyond / (from_beyond - to_beyond)));
  }
  polygon = std::move(kept);
}

template <class T>
void clip_to_box(std::vector<Vec3<T>>& polygon, const Vec3<T>& low, const Vec3<T>& high) {
  for (const Vec3<T>& axis : {Vec3<T>{1, 0, 0}, Vec3<T>{0, 1, 0}, Vec3<T>{0, 0, 1}}) {
    clip_to_plane(polygon, axis, dot(high, axis));
    clip_to_plane(polygon, -axis, -dot(low, axis));
  }
}

}  // namespace throng
