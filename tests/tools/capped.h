#pragma once

namespace throng::test {

// A sanitizer reserves terabytes of addresses, so no program with one starts under a cap on memory.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool kCanCapMemory = false;
#elif defined(__has_feature)
inline constexpr bool kCanCapMemory = !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer);
#else
inline constexpr bool kCanCapMemory = true;
#endif

}  // namespace throng::test
