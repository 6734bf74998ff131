// Powers from basic arithmetic alone, for the reason in angles.h.
#pragma once

#include <cmath>

#include "simd/vector.h"

namespace throng {

inline constexpr double kLogOfTwo = 0.6931471805599453;

// What is left after a number of half-lives, which must not be negative.
inline double decay(double half_lives) {
  constexpr int kSquarings = 10;
  constexpr double kAllGone = 200;
  const double x = min(half_lives, kAllGone) * kLogOfTwo / (1 << kSquarings);
  double left = 1;
  for (int n = 8; n > 0; --n) left = 1 - left * x / n;
  for (int i = 0; i < kSquarings; ++i) left *= left;
  return left;
}

// e to the power of `x`, from -700 to 700. Scaling by a power of two is exact.
inline double exponential(double x) {
  const double doublings = std::floor(x / kLogOfTwo + 0.5);
  const double rest = x - doublings * kLogOfTwo;
  double sum = 1;
  for (int n = 14; n > 0; --n) sum = 1 + sum * rest / n;
  return std::ldexp(sum, static_cast<int>(doublings));
}

// The natural one, of a positive number, from the series for 2 artanh.
inline double logarithm(double x) {
  constexpr double kRootOfHalf = 0.7071067811865476;
  int doublings = 0;
  double rest = std::frexp(x, &doublings);
  if (rest < kRootOfHalf) {
    rest *= 2;
    --doublings;
  }
  const double ratio = (rest - 1) / (rest + 1);
  double sum = 0;
  for (int n = 21; n > 0; n -= 2) sum = sum * square(ratio) + 1.0 / n;
  return doublings * kLogOfTwo + 2 * ratio * sum;
}

}  // namespace throng
