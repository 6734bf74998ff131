// Aimless input, which any other engine can reproduce from the formula in docs/scenarios.md.
#pragma once

#include <vector>

#include "simd/angles.h"
#include "simd/splitmix.h"

namespace throng::tools {

class Wander {
 public:
  Wander(std::uint64_t seed, std::size_t count) : seed_(seed), inputs_(count) {}

  // Each character's input in this tick. Ticks must come in order, with no gaps.
  const std::vector<Vec3f>& at(std::uint64_t tick) {
    // One in kTicksPerHeading turns: those for whom `tick + kTicksApart * i` is a multiple of it.
    const std::uint64_t first = (kTicksPerHeading - tick % kTicksPerHeading) * kInverse % kTicksPerHeading;
    const std::uint64_t stride = has_begun_ ? kTicksPerHeading : 1;
    for (std::uint64_t i = has_begun_ ? first : 0; i < inputs_.size(); i += stride)
      inputs_[i] =
          input_of(splitmix64(seed_ + kSeedsApart * i + (tick + kTicksApart * i) / kTicksPerHeading));
    has_begun_ = true;
    return inputs_;
  }

 private:
  static constexpr std::uint64_t kTicksPerHeading = 120;
  static constexpr std::uint64_t kTicksApart = 37;
  static constexpr std::uint64_t kInverse = 13;
  static_assert(kTicksApart * kInverse % kTicksPerHeading == 1);
  static constexpr std::uint64_t kSeedsApart = 1000003;

  static Vec3f input_of(std::uint64_t hash) {
    const bool idles = hash % 10 == 0;
    return idles ? Vec3f{}
                 : narrow(direction_of(static_cast<double>(hash >> 8 & 0xFFFFU) * (360.0 / 0x10000)));
  }

  std::uint64_t seed_;
  std::vector<Vec3f> inputs_;
  bool has_begun_ = false;
};

}  // namespace throng::tools
