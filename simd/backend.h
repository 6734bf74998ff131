// Run-time choice of instruction set.
#pragma once

#include <cstddef>

#include "simd/compiler.h"

namespace throng::simd {

// Numbered as throng_backend is.
enum class Backend { kScalar = 1, kSse4, kAvx2, kAvx512, kNeon, kWasm };

// Arrays that kernels read are padded to this many elements.
inline constexpr std::size_t kMaxLanes = 16;

// Whether this build has the backend's kernels, and this CPU and operating system can run them.
bool is_available(Backend backend);

Backend widest_backend();

}  // namespace throng::simd

// Defines `const Table& function(simd::Backend)`, which returns the table that the backend's build of a
// kernel source defines as `throng::<backend>::name`. Use it in namespace throng.
#if defined(THRONG_X86_64)
#define THRONG_FOR_EACH_SIMD_BACKEND(X, ...) \
  X(kSse4, sse4, __VA_ARGS__) X(kAvx2, avx2, __VA_ARGS__) X(kAvx512, avx512, __VA_ARGS__)
#elif defined(THRONG_ARM64)
#define THRONG_FOR_EACH_SIMD_BACKEND(X, ...) X(kNeon, neon, __VA_ARGS__)
#elif defined(THRONG_WASM)
#define THRONG_FOR_EACH_SIMD_BACKEND(X, ...) X(kWasm, wasm, __VA_ARGS__)
#else
#define THRONG_FOR_EACH_SIMD_BACKEND(X, ...)
#endif

#define THRONG_DECLARE_TABLE(id, isa, Table, name) \
  namespace isa {                                  \
  extern const Table name;                         \
  }
#define THRONG_RETURN_TABLE(id, isa, name) \
  if (backend == simd::Backend::id) return isa::name;

#define THRONG_DEFINE_DISPATCH(Table, function, name)             \
  THRONG_DECLARE_TABLE(kScalar, scalar, Table, name)              \
  THRONG_FOR_EACH_SIMD_BACKEND(THRONG_DECLARE_TABLE, Table, name) \
  const Table& function(simd::Backend backend) {                  \
    THRONG_FOR_EACH_SIMD_BACKEND(THRONG_RETURN_TABLE, name)       \
    return scalar::name;                                          \
  }
