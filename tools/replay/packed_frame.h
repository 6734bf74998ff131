// Columns of whole numbers, each in as few bits as its range needs.
//
// A column is its least value (32 bits), a width (8 bits), then each value less the least in that many bits,
// lowest bit first, up to a whole byte. A width over 25 becomes 32, so that one 32-bit load reads any value.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace throng::tools {

using Column = std::vector<std::int32_t>;

struct PackedFrame {
  // The columns are all as long as each other.
  static PackedFrame of(std::span<const Column> columns);
  // The first `most` of them.
  [[nodiscard]] std::vector<Column> unpack(std::size_t most = SIZE_MAX) const;

  std::size_t rows = 0;
  std::string bytes;
};

}  // namespace throng::tools
