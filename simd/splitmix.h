// Randomness that is the same on every machine and standard library.
#pragma once

#include <cstdint>

namespace throng {

inline constexpr std::uint64_t kSplitMixStep = 0x9E3779B97F4A7C15U;

// Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators", 2014.
constexpr std::uint64_t splitmix64(std::uint64_t state) {
  std::uint64_t bits = state + kSplitMixStep;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
  return bits ^ bits >> 31;
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(splitmix64(seed)) {}

  double between(double low, double high) {
    state_ += kSplitMixStep;
    return low + (high - low) * (static_cast<double>(splitmix64(state_) >> 11) * 0x1p-53);
  }

  void skip(std::uint64_t draws) { state_ += draws * kSplitMixStep; }

 private:
  std::uint64_t state_;
};

}  // namespace throng
