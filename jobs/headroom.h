// Embree does not survive the failure of every allocation, and its allocator is not ours to replace. It is
// called only just after the system has shown that it has memory to spare.
#pragma once

#include <cstddef>
#include <new>

namespace throng::jobs {

inline void require_headroom(std::size_t more) {
  constexpr std::size_t kLeast = std::size_t{4} << 20;
  void* volatile memory = ::operator new(kLeast + more);
  ::operator delete(memory);
}

}  // namespace throng::jobs
