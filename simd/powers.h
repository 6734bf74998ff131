// Powers from basic arithmetic alone, for the reason in angles.h.
#pragma once

#include "simd/vector.h"

namespace throng {

// What is left after a number of half-lives, which must not be negative.
inline double decay(double half_lives) {
  constexpr int kSquarings = 10;
  constexpr double kLogOfTwo = 0.6931471805599453;
  constexpr double kAllGone = 200;
  const double x = min(half_lives, kAllGone) * kLogOfTwo / (1 << kSquarings);
  double left = 1;
  for (int n = 8; n > 0; --n) left = 1 - left * x / n;
  for (int i = 0; i < kSquarings; ++i) left *= left;
  return left;
}

}  // namespace throng
