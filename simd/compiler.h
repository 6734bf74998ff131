// All that depends on the compiler. Everything else is standard C++, but for `#pragma GCC unroll`, which
// other compilers pass over, and the intrinsics of each instruction set in this folder.
//
// Kernels are compiled once per instruction set. A helper that the linker could share between those builds
// might carry AVX code to a CPU without it, so every shared helper is forced inline.
#pragma once

#include <cstdint>
#include <version>

#ifdef __cpp_lib_atomic_ref
#include <atomic>
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define THRONG_X86_64
#elif defined(__aarch64__)
#define THRONG_ARM64
#elif defined(__wasm_simd128__)
#define THRONG_WASM
#endif

// THRONG_INLINE and THRONG_NOINLINE go before a function, and the other two after a lambda's parameters.
// THRONG_CPU_HAS takes a feature's name in GCC, and in xsimd. GCC's test is preferred, since up to version 13
// xsimd's ignores whether the operating system saves the AVX state.
#ifdef __GNUC__
#define THRONG_INLINE inline __attribute__((always_inline))
#define THRONG_NOINLINE __attribute__((noinline))
#define THRONG_INLINED __attribute__((always_inline))
#define THRONG_NOT_INLINED __attribute__((noinline))
#define THRONG_CPU_HAS(gcc_name, xsimd_name) __builtin_cpu_supports(gcc_name)
#else
#include <intrin.h>
#define THRONG_INLINE __forceinline
#define THRONG_NOINLINE __declspec(noinline)
#define THRONG_INLINED [[msvc::forceinline]]
#define THRONG_NOT_INLINED [[msvc::noinline]]
#define THRONG_CPU_HAS(gcc_name, xsimd_name) (xsimd::available_architectures().xsimd_name != 0)
#endif

namespace throng::simd {

enum class Need : std::uint8_t { kToRead, kToWrite, kToReadLater };

template <Need kNeed = Need::kToRead>
THRONG_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(THRONG_WASM)
  // It has no such instruction.
#elif defined(__GNUC__)
  __builtin_prefetch(address, kNeed == Need::kToWrite ? 1 : 0, kNeed == Need::kToReadLater ? 2 : 3);
  asm volatile("");  // or GCC would take a function that only prefetches to do nothing, and drop its calls
#elif defined(THRONG_X86_64)
  _mm_prefetch(static_cast<const char*>(address), kNeed == Need::kToReadLater ? _MM_HINT_T1 : _MM_HINT_T0);
#endif
}

// Returns the sum. It orders nothing else.
THRONG_INLINE std::uint32_t add_atomically(std::uint32_t& total, std::uint32_t more) {
#ifdef __cpp_lib_atomic_ref
  return std::atomic_ref(total).fetch_add(more, std::memory_order_relaxed) + more;
#else
  return __atomic_add_fetch(&total, more, __ATOMIC_RELAXED);
#endif
}

}  // namespace throng::simd
