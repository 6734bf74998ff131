// Seeded draws that are the same on every machine.
#pragma once

#include <throng/throng.h>

#include "simd/powers.h"
#include "simd/splitmix.h"

namespace throng::engine {

// The normal is drawn by rejection from the even distribution, which needs no logarithm.
inline double draw(const throng_distribution& from, std::uint64_t seed, std::uint64_t index) {
  constexpr double kHalfLivesPerVariance = 0.7213475204444817;  // 1 / (2 ln 2)
  constexpr double kFarthest = 8;                               // deviations
  Random random(splitmix64(seed) + index);
  if (from.deviation == 0) return random.between(from.least, from.most);
  const double least = max(from.least, from.mean - kFarthest * from.deviation);
  const double most = min(from.most, from.mean + kFarthest * from.deviation);
  while (true) {
    const double value = random.between(least, most);
    if (random.between(0, 1) < decay(kHalfLivesPerVariance * square((value - from.mean) / from.deviation)))
      return value;
  }
}

}  // namespace throng::engine
