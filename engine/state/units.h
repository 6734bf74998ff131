// Lengths in a host's unit.
#pragma once

#include <cmath>

namespace throng::engine {

inline double in_centimetres(double length, double unit) { return length * unit; }

// The float nearest to 0.3 m stands for exactly 30 cm, so a length comes back from metres with the same bits.
inline float in_centimetres(float length, double unit) {
  if (unit == 1) return length;
  const auto round = static_cast<float>(std::round(length * unit * 1000) / 1000);
  return static_cast<float>(round / unit) == length ? round : static_cast<float>(length * unit);
}

}  // namespace throng::engine
