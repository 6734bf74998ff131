// Aimless input, which any other engine can reproduce from the formula in docs/scenarios.md.
#pragma once

#include <span>
#include <vector>

#include "simd/angles.h"
#include "simd/splitmix.h"

namespace throng::tools {

class Wander {
 public:
  Wander(std::uint64_t seed, std::size_t count) : seed_(seed), count_(count) {}

  // Each character's input in this tick. Ticks must come in order, with no gaps.
  const std::vector<Vec3f>& at(std::uint64_t tick) {
    // One in kTicksPerHeading turns: those for whom `tick + kTicksApart * i` is a multiple of it.
    const std::uint64_t first = (kTicksPerHeading - tick % kTicksPerHeading) * kInverse % kTicksPerHeading;
    const bool has_begun = begin(count_);
    for (std::uint64_t i = has_begun ? first : 0; i < count_; i += has_begun ? kTicksPerHeading : 1)
      inputs_[i] = input_of(i, tick);
    return inputs_;
  }
  // The same for only those with these ids, of a group whose ids begin at `first_id`.
  const std::vector<Vec3f>& at(std::uint64_t tick, std::span<const std::uint32_t> ids, std::size_t first_id) {
    const bool has_begun = begin(ids.size());
    for (std::size_t row = 0; row < ids.size(); ++row) {
      const std::uint64_t i = ids[row] - first_id;
      if (!has_begun || (tick + kTicksApart * i) % kTicksPerHeading == 0) inputs_[row] = input_of(i, tick);
    }
    return inputs_;
  }
  // The next call may be of other ids, although they are as many.
  void forget() { inputs_.clear(); }

 private:
  static constexpr std::uint64_t kTicksPerHeading = 120;
  static constexpr std::uint64_t kTicksApart = 37;
  static constexpr std::uint64_t kInverse = 13;
  static_assert(kTicksApart * kInverse % kTicksPerHeading == 1);
  static constexpr std::uint64_t kSeedsApart = 1000003;

  // Whether it has the inputs of so many already.
  bool begin(std::size_t count) {
    const bool has_begun = inputs_.size() == count;
    inputs_.resize(count);
    return has_begun;
  }

  [[nodiscard]] Vec3f input_of(std::uint64_t i, std::uint64_t tick) const {
    const std::uint64_t hash =
        splitmix64(seed_ + kSeedsApart * i + (tick + kTicksApart * i) / kTicksPerHeading);
    const bool idles = hash % 10 == 0;
    return idles ? Vec3f{}
                 : narrow(direction_of(static_cast<double>(hash >> 8 & 0xFFFFU) * (360.0 / 0x10000)));
  }

  std::uint64_t seed_;
  std::size_t count_;
  std::vector<Vec3f> inputs_;
};

}  // namespace throng::tools
