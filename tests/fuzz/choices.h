// A fuzzer's bytes, read as choices. Past their end, each choice is the plainest.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace throng::fuzz {

class Choices {
 public:
  Choices(const std::uint8_t* data, std::size_t size) : rest_(data, size) {}

  [[nodiscard]] bool are_left() const { return !rest_.empty(); }

  std::uint8_t byte() {
    if (rest_.empty()) return 0;
    const std::uint8_t first = rest_[0];
    rest_ = rest_.subspan(1);
    return first;
  }
  // `count` is at most 65536.
  std::uint32_t below(std::size_t count) {
    const std::uint32_t low = byte();
    return (count > 256 ? low + 256U * byte() : low) % static_cast<std::uint32_t>(count);
  }
  bool flag() { return below(2) == 1; }
  bool rarely() { return byte() >= 252; }

  // At or near a limit, of either sign, or no number at all.
  double extreme() {
    constexpr std::array kSizes{0.0,  1e-40, 1e-20, 1e-6, 1e-3, 0.01,  0.5,      1.0,        2.0, 7.0,
                                10.0, 180.0, 1e3,   1e4,  1e5,  1e6,   4e6,      1e7,        1e9, 2e9,
                                1e13, 1e15,  1e22,  1e29, 1e39, 1e300, HUGE_VAL, double{NAN}};
    const std::uint32_t choice = below(2 * kSizes.size());
    return choice % 2 == 0 ? kSizes.at(choice / 2) : -kSizes.at(choice / 2);
  }
  // From `first` to `last`.
  double tame(double first, double last) { return first + (last - first) * byte() / 255; }
  // Mostly so.
  double number(double first, double last) {
    constexpr int kTame = 240;
    const int share = byte();
    return share > kTame ? extreme() : first + (last - first) * share / kTame;
  }

 private:
  std::span<const std::uint8_t> rest_;
};

}  // namespace throng::fuzz
