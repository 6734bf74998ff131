// Bump allocation for objects that need no destructor and die together.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "jobs/poison.h"

namespace throng::jobs {

class Arena {
 public:
  static constexpr std::size_t kAlignment = 16;
  // An arena that is only asked for multiples of this keeps them aligned to it.
  static constexpr std::size_t kMostAlignment = 64;

  void* allocate(std::size_t wanted) {
    const std::size_t bytes = (wanted + kAlignment - 1) / kAlignment * kAlignment + kGuardBytes;
    if (bytes > left_) open_page(bytes);
    void* memory = next_;
    next_ += bytes;
    left_ -= bytes;
    unpoison(memory, wanted);
    return memory;
  }

  // Frees all that was allocated after a mark.
  struct Mark {
    std::size_t pages;
    std::byte* next;
    std::size_t left;
  };
  [[nodiscard]] Mark mark() const { return {pages_.size(), next_, left_}; }
  void rewind(const Mark& mark) {
    pages_.resize(mark.pages);
    next_ = mark.next;
    left_ = mark.left;
    poison(next_, left_);
  }

 private:
  struct Release {
    std::size_t bytes;
    void operator()(std::byte* memory) const;
  };
  using Page = std::unique_ptr<std::byte, Release>;

  void open_page(std::size_t bytes);

  std::vector<Page> pages_;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
};

}  // namespace throng::jobs
