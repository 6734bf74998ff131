#include "simd/backend.h"

#include <initializer_list>

namespace throng::simd {

// Not xsimd's own detection: up to version 13 it ignores whether the operating system saves the AVX state.
bool is_available(Backend backend) {
  switch (backend) {
    case Backend::kScalar: return true;
#if defined(__x86_64__)
    case Backend::kSse4: return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    case Backend::kAvx2:
      return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
             __builtin_cpu_supports("bmi2");
    case Backend::kAvx512:
      return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
             __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
             __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
    case Backend::kNeon: return true;
#endif
    default: return false;
  }
}

Backend widest_backend() {
  for (const Backend backend : {Backend::kAvx512, Backend::kAvx2, Backend::kSse4, Backend::kNeon}) {
    if (is_available(backend)) return backend;
  }
  return Backend::kScalar;
}

}  // namespace throng::simd
