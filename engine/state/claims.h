// The order in which characters give way to each other, as one number that each publishes.
//
// Among those of one priority, the lower claim goes first. A claim is about the distance (cm) that is left to
// go, and is negative while its holder asks others to make way. In the state, 0 is none.
//
// A mob is those who stop at one goal. Its number is from kNoClaim up to twice that, so one who has come to
// rest there publishes it in place of a claim. In the state it is negative until then, and 0 for none.
#pragma once

#include <cstdint>

namespace throng::engine {

inline constexpr float kNoClaim = 0x1p40F;

inline float mob_number(std::uint64_t hash) {
  constexpr std::uint64_t kNumbers = (1 << 23) - 1;
  return kNoClaim * (1 + static_cast<float>(1 + hash % kNumbers) * 0x1p-23F);
}

}  // namespace throng::engine
