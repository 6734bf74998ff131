// Fetches memory a little at a time, from within work that leaves the bus idle. It serves what is read as too
// many columns at once for the processor to follow.
#pragma once

#include <cstddef>

#include "simd/vector.h"

namespace throng::simd {

inline constexpr std::ptrdiff_t kCacheLine = 64;

// At once. Each must start a cache line, or lie within one.
template <class... T>
THRONG_INLINE void prefetch_whole(const T&... objects) {
  const auto fetch = [](const void* first, std::ptrdiff_t size) {
    for (std::ptrdiff_t offset = 0; offset < size; offset += kCacheLine)
      prefetch(static_cast<const char*>(first) + offset);
  };
  (fetch(&objects, sizeof(T)), ...);  // NOLINT(bugprone-sizeof-expression): some are pointers
}

class Prefetcher {
 public:
  // Those that do not fit are left out.
  void add(const void* first, const void* end) {
    if (count_ < kMostRanges)
      ranges_[count_++] = {static_cast<const char*>(first), static_cast<const char*>(end)};
  }
  // Null adds nothing.
  template <class T>
  void add(const T* first, std::size_t count = 1) {
    if (first != nullptr) add(first, first + count);
  }

  THRONG_INLINE void advance() {
    while (now_.end - now_.at < kStep) [[unlikely]] {
        if (next_ == count_) return;
        now_ = ranges_[next_++];
      }
#pragma GCC unroll 8
    for (std::ptrdiff_t offset = 0; offset < kStep; offset += kCacheLine)
      prefetch<Need::kToReadLater>(now_.at + offset);
    now_.at += kStep;
  }

 private:
  static constexpr std::size_t kMostRanges = 12;
  static constexpr std::ptrdiff_t kStep = 3 * kCacheLine;

  struct Range {
    const char *at, *end;
  };
  Range now_{}, ranges_[kMostRanges]{};
  std::size_t count_ = 0, next_ = 0;
};

}  // namespace throng::simd
