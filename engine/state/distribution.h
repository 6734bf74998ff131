// Seeded draws that are the same on every machine.
#pragma once

#include <throng/throng.h>

#include "simd/powers.h"
#include "simd/splitmix.h"

namespace throng::engine {

// The normal is drawn by rejection from the even distribution. A range that misses the mean is judged against
// its own likeliest value, so that few draws are wasted there too.
inline double draw_normal(const throng_distribution& from, Random& random) {
  constexpr double kHalfLivesPerVariance = 0.7213475204444817;  // 1 / (2 ln 2)
  constexpr double kFarthest = 8;                               // deviations
  const auto half_lives_at = [&](double value) {
    return kHalfLivesPerVariance * square((value - from.mean) / from.deviation);
  };
  const double likeliest = clamp(from.mean, from.least, from.most);
  const double least = max(from.least, likeliest - kFarthest * from.deviation);
  const double most = min(from.most, likeliest + kFarthest * from.deviation);
  while (true) {
    const double value = random.between(least, most);
    if (random.between(0, 1) < decay(half_lives_at(value) - half_lives_at(likeliest))) return value;
  }
}

// The logarithm of a value's ratio to the mean is normal.
inline double draw_log_normal(const throng_distribution& from, Random& random) {
  constexpr double kLeastRatio = 1e-300;
  constexpr double kNarrow = 1e-4;  // below this, 1 + spread^2 keeps too few digits, and the root is `spread`
  const double spread = max(from.deviation / from.mean, 1e-100);
  const double sigma = spread < kNarrow ? spread : sqrt(logarithm(1 + square(spread)));
  const auto log_ratio = [&](double value) { return logarithm(max(value / from.mean, kLeastRatio)); };
  const double drawn =
      draw_normal({log_ratio(from.least), log_ratio(from.most), -square(sigma) / 2, sigma}, random);
  return clamp(from.mean * exponential(drawn), from.least, from.most);
}

inline double draw(throng_distribution_kind kind, const throng_distribution& from, std::uint64_t seed,
                   std::uint64_t index) {
  Random random(splitmix64(seed) + index);
  if (from.deviation == 0) return random.between(from.least, from.most);
  return kind == THRONG_DISTRIBUTION_LOG_NORMAL ? draw_log_normal(from, random) : draw_normal(from, random);
}

}  // namespace throng::engine
