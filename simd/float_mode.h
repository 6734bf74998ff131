// Results must not depend on the rounding, flushing or trapping that the host has chosen.
#pragma once

#include <cstdint>

#include "simd/compiler.h"

#if defined(THRONG_X86_64)
#include <xmmintrin.h>
#elif !defined(THRONG_ARM64)
#include <cfenv>
#endif

namespace throng::simd {

// Holds the thread in IEEE 754's default mode: round to nearest, subnormals kept, no traps.
// Flushing is off because x86 and Arm disagree about which results it applies to.
class StandardFloatMode {
 public:
#if defined(THRONG_X86_64)
  StandardFloatMode() : saved_(_mm_getcsr()) { _mm_setcsr(_MM_MASK_MASK); }
  ~StandardFloatMode() { _mm_setcsr(saved_); }
#elif defined(THRONG_ARM64)
  StandardFloatMode() { asm volatile("mrs %0, fpcr; msr fpcr, xzr" : "=r"(saved_)::"memory"); }
  ~StandardFloatMode() { asm volatile("msr fpcr, %0" ::"r"(saved_) : "memory"); }
#else
  StandardFloatMode() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~StandardFloatMode() { std::fesetenv(&saved_); }
#endif
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
#if defined(THRONG_X86_64)
  std::uint32_t saved_;
#elif defined(THRONG_ARM64)
  std::uint64_t saved_ = 0;
#else
  std::fenv_t saved_{};
#endif
};

}  // namespace throng::simd
