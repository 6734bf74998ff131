// Cutting a convex polygon down to a box (Sutherland and Hodgman, 1974).
#pragma once

#include <vector>

#include "simd/vector.h"

namespace throng {

// Keeps the part where dot(point, axis) <= limit.
template <class Polygon, class Vector, class T>
void clip_to_plane(Polygon& polygon, const Vector& axis, T limit) {
  const std::size_t count = polygon.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vector from = polygon[i];
    const Vector to = polygon[(i + 1) % count];
    const T from_beyond = dot(from, axis) - limit;
    const T to_beyond = dot(to, axis) - limit;
    if (from_beyond <= 0) polygon.push_back(from);
    if (from_beyond * to_beyond < 0)
      polygon.push_back(from + (to - from) * (from_beyond / (from_beyond - to_beyond)));
  }
  polygon.erase(polygon.begin(), polygon.begin() + static_cast<std::ptrdiff_t>(count));
}

template <class T>
void clip_to_box(std::vector<Vec3<T>>& polygon, const Vec3<T>& low, const Vec3<T>& high) {
  for (const Vec3<T>& axis : {Vec3<T>{1, 0, 0}, Vec3<T>{0, 1, 0}, Vec3<T>{0, 0, 1}}) {
    clip_to_plane(polygon, axis, dot(high, axis));
    clip_to_plane(polygon, -axis, -dot(low, axis));
  }
}

}  // namespace throng
