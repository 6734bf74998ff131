// What one person of a run has done so far. docs/studies.md defines the measures.
#pragma once

#include <cstdint>

#include "simd/vector.h"

namespace throng::tools {

// A saved run holds its bytes, so it has no padding.
struct Person {
  static constexpr double kNotYet = -1;
  static constexpr std::uint32_t kNoExit = UINT32_MAX;

  Vec3d start{};
  double entered = 0, set_off = kNotYet, arrived = kNotYet;  // s
  double distance = 0;                                       // cm, seen from above
  double queueing = 0, waiting = 0;                          // s
  std::uint32_t group = 0, exit = kNoExit;
  std::uint64_t party = 0;
};

}  // namespace throng::tools
