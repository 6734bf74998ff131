// Trigonometry in degrees, from basic arithmetic alone: libm and xsimd differ in the last bit between builds.
#pragma once

#include <type_traits>

#include "simd/vector.h"

namespace throng {

inline constexpr double kPi = 3.14159265358979323846;

// A constant in the precision of T, which is float, double or a float lane type.
template <class T>
THRONG_INLINE T constant(double value) {
  return T(static_cast<std::conditional_t<std::is_same_v<T, double>, double, float>>(value));
}

// Ties go to even. Adding 1.5 * 2^mantissa pushes the fraction out, so |value| must be below 2^22 in float.
template <class T>
THRONG_INLINE T nearest_integer(T value) {
  const T shift = constant<T>(std::is_same_v<T, double> ? 0x1.8p52 : 0x1.8p23);
  return (value + shift) - shift;
}

// Into (-180, 180].
template <class T>
THRONG_INLINE T wrap_degrees(T degrees) {
  const T wrapped = degrees - T(360) * nearest_integer(degrees / T(360));
  return select(wrapped <= T(-180), wrapped + T(360), select(wrapped > T(180), wrapped - T(360), wrapped));
}

// The horizontal unit vector at a heading; exact at multiples of 90 degrees.
template <class T>
THRONG_INLINE Vec3<T> direction_of(T degrees) {
  constexpr int kTaylorTerms = std::is_same_v<T, double> ? 8 : 5;  // full precision within 45 degrees
  const T wrapped = wrap_degrees(degrees);
  const T quadrant = nearest_integer(wrapped / T(90));
  const T x = (wrapped - quadrant * T(90)) * constant<T>(kPi / 180);
  T sine(1);
  T cosine(1);
  for (int n = 2 * kTaylorTerms; n > 0; n -= 2) {
    sine = T(1) - sine * x * x * constant<T>(1.0 / (n * (n + 1)));
    cosine = T(1) - cosine * x * x * constant<T>(1.0 / (n * (n - 1)));
  }
  const Vec3<T> near{cosine, sine * x, T(0)};
  const Vec3<T> turned{-near.y * quadrant, near.x * quadrant, T(0)};
  return select(abs(quadrant) < T(1), near, select(abs(quadrant) > T(1), flat(-near), turned));
}

// The heading of a vector's horizontal part, in [-180, 180], to float precision; 0 for none.
template <class T>
THRONG_INLINE T heading_of(const Vec3<T>& v) {
  constexpr int kLastPower = 17;  // full precision within 22.5 degrees
  const T ratio = min(abs(v.x), abs(v.y)) / max(max(abs(v.x), abs(v.y)), T(kTiny));
  const auto near_diagonal = ratio > constant<T>(0.41421356);
  const T x = select(near_diagonal, (ratio - T(1)) / (ratio + T(1)), ratio);
  T series(0);
  for (int n = kLastPower; n > 0; n -= 2) series = constant<T>(1.0 / n) - series * x * x;
  T degrees = series * x * constant<T>(180 / kPi) + select(near_diagonal, T(45), T(0));
  degrees = select(abs(v.y) > abs(v.x), T(90) - degrees, degrees);
  degrees = select(v.x < T(0), T(180) - degrees, degrees);
  return select(v.y < T(0), -degrees, degrees);
}

// `v` turned about Z by the heading of the horizontal unit vector `facing`.
template <class T>
THRONG_INLINE Vec3<T> turned(const Vec3<T>& v, const Vec3<T>& facing) {
  return {v.x * facing.x - v.y * facing.y, v.x * facing.y + v.y * facing.x, v.z};
}

template <class T>
THRONG_INLINE Vec3<T> unturned(const Vec3<T>& v, const Vec3<T>& facing) {
  return turned(v, Vec3<T>{facing.x, -facing.y, facing.z});
}

}  // namespace throng
