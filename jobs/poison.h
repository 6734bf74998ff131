// AddressSanitizer sees only the whole pages of an allocator, unless it is told which bytes are in use.
#pragma once

#include <cstddef>

#if defined(__SANITIZE_ADDRESS__)
#define THRONG_POISONS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define THRONG_POISONS
#endif
#endif

#ifdef THRONG_POISONS
#include <sanitizer/asan_interface.h>
#endif

namespace throng::jobs {

#ifdef THRONG_POISONS
// To leave after each allocation. It keeps any alignment up to a cache line's.
inline constexpr std::size_t kGuardBytes = 64;
inline void poison(const void* memory, std::size_t bytes) { __asan_poison_memory_region(memory, bytes); }
inline void unpoison(const void* memory, std::size_t bytes) { __asan_unpoison_memory_region(memory, bytes); }
#else
inline constexpr std::size_t kGuardBytes = 0;
inline void poison(const void* /*memory*/, std::size_t /*bytes*/) {}
inline void unpoison(const void* /*memory*/, std::size_t /*bytes*/) {}
#endif

}  // namespace throng::jobs
