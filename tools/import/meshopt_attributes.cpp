// Follows appendix A of the extension's specification. A block holds the deltas of each byte of its elements
// in turn, and the stream's tail holds the element before the first, and how each four bytes were
// differenced.
#include "tools/import/meshopt_attributes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "tools/import/bytes.h"

namespace throng::tools {
namespace {

constexpr std::size_t kDeltasInGroup = 16;
constexpr std::size_t kMostInBlock = 256;

class DeltaReader {
 public:
  explicit DeltaReader(std::span<const unsigned char> bytes) : bytes_(bytes) {}

  // Zeros, once past the end.
  unsigned char at(std::size_t place) const { return place < bytes_.size() ? bytes_[place] : 0; }
  // Gives where they start.
  std::size_t skip(std::size_t count) { return (next_ += count) - count; }
  // Of the fields of two bits that are packed from `start` on.
  unsigned pair_at(std::size_t start, std::size_t i) const { return at(start + i / 4) >> i % 4 * 2 & 3U; }
  [[nodiscard]] bool has_used_all() const { return next_ == bytes_.size(); }

  // Those of one byte of `count` elements.
  std::array<unsigned char, kMostInBlock> read(unsigned control, std::size_t count) {
    constexpr std::array<unsigned, 5> kBits{0, 1, 2, 4, 8};
    std::array<unsigned char, kMostInBlock> deltas{};
    if (control == 3) std::generate_n(deltas.begin(), count, [&] { return at(skip(1)); });
    if (control >= 2) return deltas;
    const std::size_t groups = (count + kDeltasInGroup - 1) / kDeltasInGroup;
    const std::size_t header = skip((groups + 3) / 4);
    for (std::size_t i = 0; i < groups; ++i)
      read_group(kBits[control + pair_at(header, i)], &deltas[i * kDeltasInGroup]);
    return deltas;
  }

 private:
  void read_group(unsigned bits, unsigned char* deltas) {
    if (bits == 0) return;
    const std::size_t start = skip(kDeltasInGroup * bits / 8);
    const unsigned all_set = (1U << bits) - 1;  // which says that a whole byte follows the group
    for (unsigned i = 0; i < kDeltasInGroup; ++i) {
      const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
      const unsigned value = at(start + i * bits / 8) >> shift & all_set;
      deltas[i] = bits < 8 && value == all_set ? at(skip(1)) : static_cast<unsigned char>(value);
    }
  }

  std::span<const unsigned char> bytes_;
  std::size_t next_ = 0;
};

bool is_channel_mode(unsigned mode) { return mode < 2 || (mode & 15U) == 2; }

std::uint32_t apply_delta(std::uint32_t before, std::uint32_t delta, unsigned mode) {
  if (mode >= 2) return before ^ std::rotr(delta, static_cast<int>(mode >> 4));
  const unsigned bits = mode == 0 ? 8 : 16;
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t value = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = delta >> shift & mask;
    value |= (((before >> shift) + (zigzag % 2 == 1 ? ~(zigzag / 2) : zigzag / 2)) & mask) << shift;
  }
  return value;
}

}  // namespace

bool decode_meshopt_attributes_v1(std::span<const unsigned char> stream, std::size_t stride,
                                  std::span<unsigned char> plain) {
  constexpr std::size_t kLeastTail = 24;
  constexpr std::size_t kBlockBytes = 8192;
  const std::size_t channels = stride / 4;
  const std::size_t padded_tail = std::max(stride + channels, kLeastTail);
  if (stream.size() <= padded_tail || !std::ranges::all_of(stream.last(channels), is_channel_mode))
    return false;

  DeltaReader reader(stream.subspan(1, stream.size() - 1 - padded_tail));
  const std::size_t count = plain.size() / stride;
  const std::size_t in_block = std::min(kBlockBytes / stride / kDeltasInGroup * kDeltasInGroup, kMostInBlock);
  for (std::size_t first = 0; first < count; first += in_block) {
    const std::size_t elements = std::min(in_block, count - first);
    const std::size_t controls = reader.skip(channels);
    for (std::size_t byte = 0; byte < stride; ++byte) {
      const auto deltas = reader.read(reader.pair_at(controls, byte), elements);
      for (std::size_t i = 0; i < elements; ++i) plain[(first + i) * stride + byte] = deltas[i];
    }
  }
  const unsigned char* baseline = stream.last(stride + channels).data();
  for (std::size_t at = 0; at < plain.size(); at += 4) {
    const std::uint32_t value =
        apply_delta(number_at<std::uint32_t>(at < stride ? baseline + at : &plain[at - stride]),
                    number_at<std::uint32_t>(&plain[at]), baseline[stride + at % stride / 4]);
    for (std::size_t i = 0; i < 4; ++i) plain[at + i] = static_cast<unsigned char>(value >> 8 * i);
  }
  return reader.has_used_all();
}

}  // namespace throng::tools
