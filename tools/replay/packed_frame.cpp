#include "tools/replay/packed_frame.h"

#include <algorithm>
#include <bit>

namespace throng::tools {
namespace {

constexpr unsigned kWidestUnaligned = 25;

void pack(const Column& column, std::string& bytes) {
  std::uint64_t waiting = 0;
  unsigned held = 0;
  const auto put = [&](std::uint32_t value, unsigned bits) {
    waiting |= std::uint64_t{value} << held;
    for (held += bits; held >= 8; held -= 8, waiting >>= 8) bytes += static_cast<char>(waiting);
  };
  const auto [least, most] =
      column.empty() ? std::ranges::min_max_result<std::int32_t>{} : std::ranges::minmax(column);
  const auto base = static_cast<std::uint32_t>(least);
  const auto needed = static_cast<unsigned>(std::bit_width(static_cast<std::uint32_t>(most) - base));
  const unsigned width = needed > kWidestUnaligned ? 32 : needed;
  put(base, 32);
  put(width, 8);
  for (const std::int32_t value : column) put(static_cast<std::uint32_t>(value) - base, width);
  put(0, (8 - held) % 8);
}

}  // namespace

PackedFrame PackedFrame::of(std::span<const Column> columns) {
  PackedFrame frame{columns.front().size(), {}};
  for (const Column& column : columns) pack(column, frame.bytes);
  frame.bytes.shrink_to_fit();
  return frame;
}

std::vector<Column> PackedFrame::unpack(std::size_t most) const {
  std::vector<Column> columns;
  for (std::size_t at = 0; at < bytes.size() && columns.size() < most;) {
    std::uint64_t waiting = 0;
    unsigned held = 0;
    const auto take = [&](unsigned bits) {
      for (; held < bits; held += 8)
        waiting |= std::uint64_t{static_cast<unsigned char>(bytes[at++])} << held;
      const auto value = static_cast<std::uint32_t>(waiting & ((std::uint64_t{1} << bits) - 1));
      waiting >>= bits;
      held -= bits;
      return value;
    };
    const std::uint32_t base = take(32);
    const unsigned width = take(8);
    for (std::int32_t& value : columns.emplace_back(rows))
      value = static_cast<std::int32_t>(base + take(width));
  }
  return columns;
}

}  // namespace throng::tools
