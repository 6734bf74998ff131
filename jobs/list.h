// The vector for whatever may grow in the middle of a step. Whoever runs the step decides what happens when
// the system has no memory for it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace throng::jobs {

// `alignment` is from 16 to 64.
void* allocate(std::size_t bytes, std::size_t alignment);
void release(void* memory, std::size_t alignment) noexcept;

template <class T>
struct ListAllocator {
  using value_type = T;

  ListAllocator() = default;
  template <class Other>
  ListAllocator(const ListAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some lists hold pointers
    return static_cast<T*>(jobs::allocate(count * sizeof(T), alignment()));
  }
  void deallocate(T* memory, std::size_t /*count*/) noexcept { release(memory, alignment()); }
  friend bool operator==(const ListAllocator&, const ListAllocator&) = default;

 private:
  static constexpr std::size_t alignment() { return std::max<std::size_t>(alignof(T), 16); }
};

template <class T>
using List = std::vector<T, ListAllocator<T>>;

}  // namespace throng::jobs
