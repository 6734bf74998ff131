#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace throng::engine {

// The numbers of the keys, in order of key. Equal keys keep their order.
inline std::vector<std::uint32_t> radix_order(std::span<const std::uint32_t> keys) {
  constexpr std::uint32_t kDigitBits = 8;
  std::vector<std::uint32_t> order(keys.size());
  std::vector<std::uint32_t> next(keys.size());
  std::iota(order.begin(), order.end(), 0);
  const std::uint64_t used = std::reduce(keys.begin(), keys.end(), 0U, std::bit_or{});
  for (std::uint32_t shift = 0; used >> shift != 0; shift += kDigitBits) {
    const auto digit = [&](std::uint32_t key) { return key >> shift & ((1U << kDigitBits) - 1); };
    std::array<std::uint32_t, 1U << kDigitBits> starts{};
    for (const std::uint32_t key : keys) ++starts[digit(key)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint32_t number : order) next[starts[digit(keys[number])]++] = number;
    order.swap(next);
  }
  return order;
}

}  // namespace throng::engine
