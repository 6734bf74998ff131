#include "simd/backend.h"

#include <initializer_list>
#include <xsimd/xsimd.hpp>

namespace throng::simd {

bool is_available(Backend backend) {
  switch (backend) {
    case Backend::kScalar: return true;
#if defined(THRONG_X86_64)
    case Backend::kSse4: return THRONG_CPU_HAS("sse4.2", sse4_2) && THRONG_CPU_HAS("popcnt", sse4_2);
    case Backend::kAvx2:
      return THRONG_CPU_HAS("avx2", avx2) && THRONG_CPU_HAS("bmi", avx2) && THRONG_CPU_HAS("bmi2", avx2);
    case Backend::kAvx512:
      return THRONG_CPU_HAS("avx512f", avx512f) && THRONG_CPU_HAS("avx512cd", avx512cd) &&
             THRONG_CPU_HAS("avx512dq", avx512dq) && THRONG_CPU_HAS("avx512bw", avx512bw) &&
             THRONG_CPU_HAS("avx512vl", avx512bw);
#elif defined(THRONG_ARM64)
    case Backend::kNeon: return true;
#elif defined(THRONG_WASM)
    case Backend::kWasm: return true;
#endif
    default: return false;
  }
}

Backend widest_backend() {
  for (const Backend backend :
       {Backend::kAvx512, Backend::kAvx2, Backend::kSse4, Backend::kNeon, Backend::kWasm}) {
    if (is_available(backend)) return backend;
  }
  return Backend::kScalar;
}

}  // namespace throng::simd
