// The base of an object that may be made in the middle of a step. It gets its memory as a jobs::List does.
#pragma once

#include "jobs/list.h"

namespace throng::jobs {

struct Boxed {
  static constexpr std::size_t kAlignment = 16;

  static void* operator new(std::size_t bytes) { return allocate(bytes, kAlignment); }
  static void operator delete(void* memory) noexcept { release(memory, kAlignment); }
};

}  // namespace throng::jobs
