// What xsimd 8 lacks, or defines differently from xsimd 14, for each instruction set.
// Include through lanes.h.
#pragma once

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "simd/vector.h"

namespace throng::THRONG_ISA::native {

// Each set provides:
//   bits      a mask as an integer, lane 0 lowest
//   signs     the same, of the 16-bit lanes that are negative
//   min, max  a < b ? a : b, and a > b ? a : b
//   quads     the four floats at row(0), row(4), row(8)... side by side
//   zip_low, zip_high  interleave within each group of four lanes

#if defined(__AVX512F__)

using Arch = xsimd::avx512f;
using ShortArch = xsimd::avx512bw;
using Register = __m512;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) { return mask.data; }
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) { return _mm512_movepi16_mask(a); }
THRONG_INLINE Register min(Register a, Register b) { return _mm512_maskz_min_ps(0xFFFF, a, b); }
THRONG_INLINE Register max(Register a, Register b) { return _mm512_maskz_max_ps(0xFFFF, a, b); }
THRONG_INLINE Register zip_low(Register a, Register b) { return _mm512_maskz_unpacklo_ps(0xFFFF, a, b); }
THRONG_INLINE Register zip_high(Register a, Register b) { return _mm512_maskz_unpackhi_ps(0xFFFF, a, b); }
template <class Row>
THRONG_INLINE Register quads(Row row) {
  Register all = _mm512_castps128_ps512(_mm_loadu_ps(row(0)));
  all = _mm512_mask_broadcast_f32x4(all, 0x00F0, _mm_loadu_ps(row(4)));
  all = _mm512_mask_broadcast_f32x4(all, 0x0F00, _mm_loadu_ps(row(8)));
  return _mm512_mask_broadcast_f32x4(all, 0xF000, _mm_loadu_ps(row(12)));
}

#elif defined(__AVX2__)

using Arch = xsimd::avx2;
using ShortArch = Arch;
using Register = __m256;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) {
  return static_cast<std::uint32_t>(_mm256_movemask_ps(mask));
}
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) {
  return static_cast<std::uint32_t>(
      _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1))));
}
THRONG_INLINE Register min(Register a, Register b) { return _mm256_min_ps(a, b); }
THRONG_INLINE Register max(Register a, Register b) { return _mm256_max_ps(a, b); }
THRONG_INLINE Register zip_low(Register a, Register b) { return _mm256_unpacklo_ps(a, b); }
THRONG_INLINE Register zip_high(Register a, Register b) { return _mm256_unpackhi_ps(a, b); }
template <class Row>
THRONG_INLINE Register quads(Row row) {
  return _mm256_loadu2_m128(row(4), row(0));
}

#elif defined(__SSE4_2__)

using Arch = xsimd::sse4_2;
using ShortArch = Arch;
using Register = __m128;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) {
  return static_cast<std::uint32_t>(_mm_movemask_ps(mask));
}
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) {
  return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_packs_epi16(a, _mm_setzero_si128())));
}
THRONG_INLINE Register min(Register a, Register b) { return _mm_min_ps(a, b); }
THRONG_INLINE Register max(Register a, Register b) { return _mm_max_ps(a, b); }
THRONG_INLINE Register zip_low(Register a, Register b) { return _mm_unpacklo_ps(a, b); }
THRONG_INLINE Register zip_high(Register a, Register b) { return _mm_unpackhi_ps(a, b); }
template <class Row>
THRONG_INLINE Register quads(Row row) {
  return _mm_loadu_ps(row(0));
}

#elif defined(__aarch64__)

using Arch = xsimd::neon64;
using ShortArch = Arch;
using Register = float32x4_t;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) {
  return vaddvq_u32(vandq_u32(mask.data, uint32x4_t{1, 2, 4, 8}));
}
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) {
  return vaddvq_u16(vandq_u16(vcltzq_s16(a), uint16x8_t{1, 2, 4, 8, 16, 32, 64, 128}));
}
THRONG_INLINE Register min(Register a, Register b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
THRONG_INLINE Register max(Register a, Register b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
THRONG_INLINE Register zip_low(Register a, Register b) { return vzip1q_f32(a, b); }
THRONG_INLINE Register zip_high(Register a, Register b) { return vzip2q_f32(a, b); }
template <class Row>
THRONG_INLINE Register quads(Row row) {
  return vld1q_f32(row(0));
}

#else
#error "This kernel build has no supported instruction set enabled"
#endif

}  // namespace throng::THRONG_ISA::native
