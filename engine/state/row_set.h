// Some of a block's rows.
#pragma once

#include <cstdint>

#include "engine/state/column.h"

namespace throng::engine {

class RowSet {
 public:
  // `rows` are bits from row `first` on, which do not cross a multiple of 64.
  THRONG_INLINE void add(std::size_t first, std::uint64_t rows = 1) {
    words_[first / kWord] |= rows << first % kWord;
  }
  THRONG_INLINE void remove(std::size_t first, std::uint64_t rows = 1) {
    words_[first / kWord] &= ~(rows << first % kWord);
  }
  [[nodiscard]] THRONG_INLINE std::uint32_t from(std::size_t first) const {
    return static_cast<std::uint32_t>(words_[first / kWord] >> first % kWord);
  }

  [[nodiscard]] THRONG_INLINE RowSet without(const RowSet& others) const {
    RowSet rest;
    for (std::size_t word = 0; word < kBlockRows / kWord; ++word)
      rest.words_[word] = words_[word] & ~others.words_[word];
    return rest;
  }

  // In order. `visit` may remove the row that it is given.
  template <class Visit>
  THRONG_INLINE void for_each(Visit visit) const {
    for (std::size_t word = 0; word < kBlockRows / kWord; ++word) {
      for (std::uint64_t rows = words_[word]; rows != 0; rows &= rows - 1)
        visit(word * kWord + static_cast<std::size_t>(__builtin_ctzll(rows)));
    }
  }

 private:
  static constexpr std::size_t kWord = 64;
  std::uint64_t words_[kBlockRows / kWord]{};
};

}  // namespace throng::engine
