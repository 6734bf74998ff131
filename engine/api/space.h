// Between Throng's axes and units and a host's.
#pragma once

#include <throng/throng.h>

#include <array>
#include <cstddef>

namespace throng::engine {

template <std::size_t kWidth>
using Numbers = std::array<double, kWidth>;

inline constexpr std::size_t kWidest = 4;

// How far from 1 the length of a host's quaternion may be.
inline constexpr double kQuaternionSlack = 0.01;

// Of one quantity. Every space is a signed permutation of our axes, so no rounding comes from turning.
class Conversion {
 public:
  // `name` is the array's, for a refusal.
  Conversion(const throng_space& space, throng_quantity quantity, const char* name);

  // Where our number `k` is among the host's.
  [[nodiscard]] std::size_t slot(std::size_t k) const { return slots_[k]; }
  [[nodiscard]] double to_native(std::size_t k, double number) const { return number * inward_[k] + zero_; }
  [[nodiscard]] double to_host(std::size_t k, double number) const { return number * outward_[k] + zero_; }
  // Our units in one of the host's.
  [[nodiscard]] double unit() const { return unit_; }

 private:
  std::array<std::size_t, kWidest> slots_{0, 1, 2, 3};
  Numbers<kWidest> inward_{1, 1, 1, 1}, outward_{};
  double unit_ = 1;
  // Adding -0 changes no bit. Adding +0 clears the sign that a flipped axis gives to a zero.
  double zero_ = -0.0;
};

}  // namespace throng::engine
