// Damage to saved bytes, of the kinds that a reader is likeliest to let through.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "tests/fuzz/choices.h"

namespace throng::fuzz {

using Bytes = std::vector<std::byte>;

// Zero past the end.
template <class T>
T get(const Bytes& bytes, std::uint64_t at) {
  T value{};
  if (at + sizeof value <= bytes.size()) std::memcpy(&value, &bytes[at], sizeof value);
  return value;
}

template <class T>
void put(Bytes& bytes, std::uint64_t at, T value) {
  if (at + sizeof value <= bytes.size()) std::memcpy(&bytes[at], &value, sizeof value);
}

inline void edit(Bytes& bytes, Choices& choices) {
  const std::size_t at = choices.below(bytes.size());
  const auto place = bytes.begin() + static_cast<std::ptrdiff_t>(at);
  const auto some = [&] {
    return static_cast<std::ptrdiff_t>(std::min<std::size_t>(choices.below(300), bytes.size() - at));
  };
  switch (choices.below(12)) {
    case 0: return put(bytes, at, choices.byte());
    case 1: return put(bytes, at, static_cast<std::uint8_t>(choices.below(8)));
    case 2: return put(bytes, at, static_cast<float>(choices.extreme()));
    case 3: return put(bytes, at, choices.extreme());
    case 4: return put(bytes, at, static_cast<float>(choices.tame(-2, 2)));
    case 5: return put(bytes, at, choices.tame(-100, 2450));
    case 6: return put(bytes, at, choices.below(4) * 0x40000000U + choices.below(8) - 1);
    case 7: return put(bytes, at, get<std::array<char, 12>>(bytes, choices.below(bytes.size())));
    case 8: bytes.erase(place, place + some()); return;
    case 9: return put(bytes, at, static_cast<std::uint16_t>(choices.below(300) - 2));
    case 10:
      return put(bytes, at, static_cast<std::uint8_t>(get<std::uint8_t>(bytes, at) + choices.below(5) - 2));
    default: const Bytes copy(place, place + some()); bytes.insert(place, copy.begin(), copy.end());
  }
}

}  // namespace throng::fuzz
