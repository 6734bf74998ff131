// Recast and Detour do not check all of their allocations, and their allocator is the whole process's, so it
// is not ours to replace. They are called only just after the system has shown that it has memory to spare.
#pragma once

#include <cstddef>
#include <new>

namespace throng::engine {

inline void require_headroom(std::size_t more = 0) {
  constexpr std::size_t kLeast = std::size_t{4} << 20;
  void* volatile memory = ::operator new(kLeast + more);
  ::operator delete(memory);
}

}  // namespace throng::engine
