// Geometry as seen from above. An outline is convex and runs anticlockwise.
#pragma once

#include <cmath>
#include <span>
#include <type_traits>

#include "simd/clip.h"
#include "simd/vector2.h"

namespace throng::engine {

using Vec2f = Vec2<float>;
using Vec2d = Vec2<double>;

inline Vec2d widened(const Vec2f& v) { return {v.x, v.y}; }
inline Vec2f narrowed(const Vec2d& v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

template <class T>
Vec3<T> at_height(const Vec2<T>& v, T z) {
  return {v.x, v.y, z};
}

template <class T>
struct Rectangle {
  Vec2<T> low, high;

  static Rectangle around(std::span<const Vec2<T>> points) {
    Rectangle all{points[0], points[0]};
    for (const Vec2<T>& point : points) {
      all = {{min(all.low.x, point.x), min(all.low.y, point.y)},
             {max(all.high.x, point.x), max(all.high.y, point.y)}};
    }
    return all;
  }
  [[nodiscard]] Vec2<T> nearest_to(const Vec2<T>& point) const {
    return {clamp(point.x, low.x, high.x), clamp(point.y, low.y, high.y)};
  }
  [[nodiscard]] bool overlaps(const Rectangle& other) const {
    return low.x <= other.high.x && low.y <= other.high.y && other.low.x <= high.x && other.low.y <= high.y;
  }
  [[nodiscard]] Rectangle padded(T by) const { return {low - Vec2<T>{by, by}, high + Vec2<T>{by, by}}; }
};

// Calls `visit(from, to)` for each side of a closed ring.
template <class Ring, class Visit>
THRONG_INLINE void for_each_side(const Ring& ring, Visit visit) {
  for (std::size_t i = 0, last = ring.size() - 1; i < ring.size(); last = i++) visit(ring[last], ring[i]);
}

template <class T>
Vec2<T> nearest_on_segment(const Vec2<T>& from, const Vec2<T>& to, const Vec2<T>& point) {
  const Vec2<T> side = to - from;
  return from + side * clamp(dot(point - from, side) / max(length_squared(side), T(kTiny)), T(0), T(1));
}

template <class Ring, class T>
bool is_inside(const Ring& outline, const Vec2<T>& point) {
  T least = 0;
  for_each_side(outline, [&](const Vec2<T>& from, const Vec2<T>& to) {
    least = min(least, cross(to - from, point - from));
  });
  return least >= 0;
}

template <class Ring, class T>
Vec2<T> nearest_within_outline(const Ring& outline, const Vec2<T>& point) {
  if (is_inside(outline, point)) return point;
  Vec2<T> best = outline[0];
  for_each_side(outline, [&](const Vec2<T>& from, const Vec2<T>& to) {
    const Vec2<T> near = nearest_on_segment(from, to, point);
    if (length_squared(near - point) < length_squared(best - point)) best = near;
  });
  return best;
}

// Replaces `part` with what is inside the rectangle.
template <class T, class Ring>
void clip_outline(std::span<const Vec2f> outline, const Rectangle<T>& to, Ring& part) {
  part.clear();
  for (const Vec2f& vertex : outline) part.push_back({vertex.x, vertex.y});
  for (const Vec2<T>& axis : {Vec2<T>{1, 0}, Vec2<T>{0, 1}}) {
    clip_to_plane(part, -axis, -dot(to.low, axis));
    clip_to_plane(part, axis, dot(to.high, axis));
  }
}

template <class Ring>
double area_of(const Ring& outline) {
  double twice = 0;
  for_each_side(
      outline, [&](const auto& from, const auto& to) { twice += cross(from - outline[0], to - outline[0]); });
  return twice / 2;
}

// The mean of its vertices.
template <class Ring>
auto middle_of(const Ring& outline) {
  std::remove_cvref_t<decltype(outline[0])> sum{};
  for (const auto& vertex : outline) sum = sum + (vertex - outline[0]);
  return outline[0] + sum * (1 / static_cast<decltype(sum.x)>(outline.size()));
}

}  // namespace throng::engine
