// Numbers in binary files.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

namespace throng::tools {

// `bytes` needs no alignment.
template <class Number>
Number number_at(const void* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(Number)> copy{};
  std::copy_n(static_cast<const char*>(bytes), copy.size(), copy.begin());
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<Number>(copy);
}

}  // namespace throng::tools
