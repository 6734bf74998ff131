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

  [[nodiscard]] THRONG_INLINE bool has(std::size_t row) const { return (from(row) & 1U) != 0; }
  RowSet& operator|=(const RowSet& more) {
    for (std::size_t word = 0; word < kBlockRows / kWord; ++word) words_[word] |= more.words_[word];
    return *this;
  }
  [[nodiscard]] bool empty() const { return *this == RowSet{}; }
  friend bool operator==(const RowSet&, const RowSet&) = default;

  // In order. `visit` may remove the row that it is given.
  template <class Visit>
  THRONG_INLINE void for_each(Visit visit) const {
    for (std::size_t word = 0; word < kBlockRows / kWord; ++word) {
      for (std::uint64_t rows = words_[word]; rows != 0; rows &= rows - 1)
        visit(word * kWord + static_cast<std::size_t>(std::countr_zero(rows)));
    }
  }

 private:
  static constexpr std::size_t kWord = 64;
  std::uint64_t words_[kBlockRows / kWord]{};
};

// Of the first `count`. The compiler tests many at once, and eight flags become eight bits with one
// multiplication.
template <class Holds>
RowSet rows_where(std::size_t count, Holds holds) {
  std::uint8_t flags[kBlockRows]{};
  for (std::size_t row = 0; row < count; ++row) flags[row] = static_cast<std::uint8_t>(holds(row));
  RowSet rows;
  for (std::size_t first = 0; first < count; first += sizeof(std::uint64_t)) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, flags + first, sizeof eight);
    rows.add(first, eight * 0x0102040810204080U >> 56);
  }
  return rows;
}

// Whether `holds(row)` for any of the first `count`. With no early exit, the compiler tests many at once.
template <class Holds>
bool anyone(std::size_t count, Holds holds) {
  std::uint8_t found = 0;
  for (std::size_t row = 0; row < count; ++row) found |= static_cast<std::uint8_t>(holds(row));
  return found != 0;
}

}  // namespace throng::engine
