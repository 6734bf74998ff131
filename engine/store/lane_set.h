// Some of a block's lanes.
#pragma once

#include <cstdint>

#include "engine/store/column.h"

namespace throng::engine {

class LaneSet {
 public:
  // `lanes` are bits from lane `first` on, which do not cross a multiple of 64.
  THRONG_INLINE void add(std::size_t first, std::uint64_t lanes = 1) {
    words_[first / kWord] |= lanes << first % kWord;
  }
  THRONG_INLINE void remove(std::size_t first, std::uint64_t lanes = 1) {
    words_[first / kWord] &= ~(lanes << first % kWord);
  }
  [[nodiscard]] THRONG_INLINE std::uint32_t from(std::size_t first) const {
    return static_cast<std::uint32_t>(words_[first / kWord] >> first % kWord);
  }

  [[nodiscard]] THRONG_INLINE LaneSet without(const LaneSet& others) const {
    LaneSet rest;
    for (std::size_t word = 0; word < kBlockLanes / kWord; ++word)
      rest.words_[word] = words_[word] & ~others.words_[word];
    return rest;
  }

  // In order. `visit` may remove the lane that it is given.
  template <class Visit>
  THRONG_INLINE void for_each(Visit visit) const {
    for (std::size_t word = 0; word < kBlockLanes / kWord; ++word) {
      for (std::uint64_t lanes = words_[word]; lanes != 0; lanes &= lanes - 1)
        visit(word * kWord + static_cast<std::size_t>(__builtin_ctzll(lanes)));
    }
  }

 private:
  static constexpr std::size_t kWord = 64;
  std::uint64_t words_[kBlockLanes / kWord]{};
};

}  // namespace throng::engine
