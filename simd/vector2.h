// Horizontal vectors, over float or a lane type.
#pragma once

#include "simd/vector.h"

namespace throng {

template <class T>
struct Vec2 {
  T x, y;

  THRONG_INLINE friend Vec2 operator+(const Vec2& a, const Vec2& b) { return {a.x + b.x, a.y + b.y}; }
  THRONG_INLINE friend Vec2 operator-(const Vec2& a, const Vec2& b) { return {a.x - b.x, a.y - b.y}; }
  THRONG_INLINE friend Vec2 operator-(const Vec2& a) { return {-a.x, -a.y}; }
  THRONG_INLINE friend Vec2 operator*(const Vec2& a, T k) { return {a.x * k, a.y * k}; }
  THRONG_INLINE friend T dot(const Vec2& a, const Vec2& b) { return a.x * b.x + a.y * b.y; }
  // Positive if `b` leads to the left of `a`.
  THRONG_INLINE friend T cross(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }
  template <class Condition>
  THRONG_INLINE friend Vec2 select(Condition condition, const Vec2& a, const Vec2& b) {
    return {select(condition, a.x, b.x), select(condition, a.y, b.y)};
  }

  [[nodiscard]] THRONG_INLINE Vec2 to_the_right() const { return {y, -x}; }
  [[nodiscard]] THRONG_INLINE Vec3<T> level() const { return {x, y, T(0)}; }
};

template <class T>
THRONG_INLINE Vec2<T> from_above(const Vec3<T>& v) {
  return {v.x, v.y};
}

}  // namespace throng
