// Property tests: the same check on many random cases, each repeatable from its seed.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <initializer_list>
#include <string>

#include "simd/splitmix.h"
#include "simd/vector.h"

namespace throng::test {

class Dice : public Random {
 public:
  using Random::Random;

  bool chance(double of_true) { return between(0, 1) < of_true; }
  int whole(int least, int most) { return static_cast<int>(std::floor(between(least, most + 1))); }
  // Each factor of ten is as likely as any other.
  double spread(double least, double most) { return least * std::pow(most / least, between(0, 1)); }
  double one_of(std::initializer_list<double> choices) {
    return choices.begin()[whole(0, static_cast<int>(choices.size()) - 1)];
  }
  Vec3d within(double reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
};

// THRONG_ROUNDS=N multiplies the number of cases, and THRONG_SEED=S runs that one alone.
template <class Check>
void for_each_seed(std::uint64_t cases, Check check) {
  const auto setting = [](const char* name, std::uint64_t otherwise) {
    const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
    return text == nullptr ? otherwise : std::stoull(text);
  };
  const std::uint64_t end = setting("THRONG_SEED", cases * setting("THRONG_ROUNDS", 1) - 1) + 1;
  for (std::uint64_t seed = setting("THRONG_SEED", 0); seed < end; ++seed) {
    SCOPED_TRACE("THRONG_SEED=" + std::to_string(seed));
    Dice dice(seed);
    check(dice);
  }
}

}  // namespace throng::test
