// Three-vectors over float, double or a lane type, so that one formula serves them all.
#pragma once

#include <bit>
#include <cmath>
#include <cstring>

#include "simd/compiler.h"

namespace throng {

// The scalar forms of the lane operations. min and max return `b` on a tie, as every backend does.
THRONG_INLINE constexpr float select(bool condition, float a, float b) { return condition ? a : b; }
THRONG_INLINE constexpr double select(bool condition, double a, double b) { return condition ? a : b; }
THRONG_INLINE constexpr bool any(bool condition) { return condition; }
THRONG_INLINE constexpr float min(float a, float b) { return a < b ? a : b; }
THRONG_INLINE constexpr float max(float a, float b) { return a > b ? a : b; }
THRONG_INLINE constexpr double min(double a, double b) { return a < b ? a : b; }
THRONG_INLINE constexpr double max(double a, double b) { return a > b ? a : b; }
THRONG_INLINE float abs(float a) { return std::fabs(a); }
THRONG_INLINE double abs(double a) { return std::fabs(a); }
THRONG_INLINE float sqrt(float a) { return std::sqrt(a); }
THRONG_INLINE double sqrt(double a) { return std::sqrt(a); }

template <class T>
THRONG_INLINE T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}

template <class T>
THRONG_INLINE T square(T value) {
  return value * value;
}

template <class T>
struct Vec3 {
  T x, y, z;

  THRONG_INLINE friend Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  THRONG_INLINE friend Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  THRONG_INLINE friend Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
  THRONG_INLINE friend Vec3 operator*(const Vec3& a, T k) { return {a.x * k, a.y * k, a.z * k}; }
  THRONG_INLINE Vec3& operator+=(const Vec3& b) { return *this = *this + b; }
  THRONG_INLINE Vec3& operator-=(const Vec3& b) { return *this = *this - b; }
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

inline constexpr Vec3f kUp{0, 0, 1};

// From and to the arrays of three in C structs.
template <class T>
THRONG_INLINE Vec3<T> vector_of(const T (&xyz)[3]) {
  return {xyz[0], xyz[1], xyz[2]};
}
template <class T>
THRONG_INLINE void assign(T (&xyz)[3], const Vec3<T>& v) {
  xyz[0] = v.x;
  xyz[1] = v.y;
  xyz[2] = v.z;
}

THRONG_INLINE Vec3d widen(const Vec3f& v) { return {v.x, v.y, v.z}; }
THRONG_INLINE Vec3f narrow(const Vec3d& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

template <class T>
THRONG_INLINE T dot(const Vec3<T>& a, const Vec3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
THRONG_INLINE Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// These lengths, and unit() and cap(), take a Vec2 too.
template <class Vector>
THRONG_INLINE auto length_squared(const Vector& v) {
  return dot(v, v);
}

template <class Vector>
THRONG_INLINE auto length(const Vector& v) {
  return sqrt(dot(v, v));
}

// The horizontal part.
template <class T>
THRONG_INLINE Vec3<T> flat(const Vec3<T>& v) {
  return {v.x, v.y, T(0)};
}

template <class Condition, class T>
THRONG_INLINE Vec3<T> select(Condition condition, const Vec3<T>& a, const Vec3<T>& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}

template <class T>
THRONG_INLINE Vec3<T> min(const Vec3<T>& a, const Vec3<T>& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

template <class T>
THRONG_INLINE Vec3<T> max(const Vec3<T>& a, const Vec3<T>& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

// Axis by axis.
template <class T>
THRONG_INLINE Vec3<T> times(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T>
THRONG_INLINE Vec3<T> magnitudes(const Vec3<T>& v) {
  return max(v, -v);
}

template <class T>
THRONG_INLINE T largest_of(const Vec3<T>& v) {
  return max(v.x, max(v.y, v.z));
}

// Below this a vector has no direction, and a divisor counts as zero.
inline constexpr float kTiny = 1e-15F;

// Zero for a vector with no direction.
template <template <class> class Vector, class T>
THRONG_INLINE Vector<T> unit(const Vector<T>& v) {
  const T size = length(v);
  return v * select(size > T(kTiny), T(1) / max(size, T(kTiny)), T(0));
}

// `v` shortened to `limit` if it is longer.
template <template <class> class Vector, class T>
THRONG_INLINE Vector<T> cap(const Vector<T>& v, T limit) {
  const T size = length(v);
  return v * select(size > limit, limit / max(size, T(kTiny)), T(1));
}

// `v` without its part along the unit vector `normal`.
template <class T>
THRONG_INLINE Vec3<T> reject(const Vec3<T>& v, const Vec3<T>& normal) {
  return v - normal * dot(v, normal);
}

}  // namespace throng
