// What xsimd 8 lacks, or defines differently from xsimd 14, for each instruction set.
// Include through lanes.h.
#pragma once

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "simd/vector.h"

namespace throng::THRONG_ISA::native {

// Each set provides:
//   bits      a mask as an integer, lane 0 lowest
//   mask_of   the reverse
//   signs     the same, of the 16-bit lanes that are negative
//   scaled    a * b / 32768 in 16-bit lanes, to the nearest
//   min, max  a < b ? a : b, and a > b ? a : b
//   divide, root  rounded exactly; xsimd 8 only estimates them on NEON
//   quads     the four floats at quad(0), quad(4), quad(8)... side by side
//   zip_low, zip_high  interleave within each group of four lanes
//   from_bytes, to_bytes  between a register of floats and as many bytes
//   widen, narrow       between a register of floats and two of doubles

#if defined(__AVX512F__)

using Arch = xsimd::avx512f;
using ShortArch = xsimd::avx512bw;
using Register = __m512;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) { return mask.data; }
THRONG_INLINE xsimd::batch_bool<float, Arch> mask_of(std::uint32_t lanes) {
  return static_cast<__mmask16>(lanes);
}
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) { return _mm512_movepi16_mask(a); }
THRONG_INLINE __m512i scaled(__m512i a, __m512i b) { return _mm512_mulhrs_epi16(a, b); }
THRONG_INLINE Register min(Register a, Register b) { return _mm512_maskz_min_ps(0xFFFF, a, b); }
THRONG_INLINE Register max(Register a, Register b) { return _mm512_maskz_max_ps(0xFFFF, a, b); }
THRONG_INLINE Register divide(Register a, Register b) { return _mm512_div_ps(a, b); }
THRONG_INLINE Register root(Register a) { return _mm512_sqrt_ps(a); }
THRONG_INLINE Register zip_low(Register a, Register b) { return _mm512_maskz_unpacklo_ps(0xFFFF, a, b); }
THRONG_INLINE Register zip_high(Register a, Register b) { return _mm512_maskz_unpackhi_ps(0xFFFF, a, b); }
template <class Quad>
THRONG_INLINE Register quads(Quad quad) {
  Register all = _mm512_castps128_ps512(_mm_loadu_ps(quad(0)));
  all = _mm512_insertf32x4(all, _mm_loadu_ps(quad(4)), 1);
  all = _mm512_insertf32x4(all, _mm_loadu_ps(quad(8)), 2);
  return _mm512_insertf32x4(all, _mm_loadu_ps(quad(12)), 3);
}
THRONG_INLINE void widen(Register a, xsimd::batch<double, Arch>& low, xsimd::batch<double, Arch>& high) {
  low = _mm512_cvtps_pd(_mm512_castps512_ps256(a));
  high = _mm512_cvtps_pd(_mm512_extractf32x8_ps(a, 1));
}
THRONG_INLINE Register from_bytes(const void* bytes) {
  return _mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(_mm_loadu_si128(static_cast<const __m128i*>(bytes))));
}
THRONG_INLINE void to_bytes(void* bytes, Register a) {
  _mm_storeu_si128(static_cast<__m128i*>(bytes), _mm512_cvtepi32_epi8(_mm512_cvttps_epi32(a)));
}
THRONG_INLINE Register narrow(__m512d low, __m512d high) {
  return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)), _mm512_cvtpd_ps(high), 1);
}

// Copies those of eight pointers whose bits are set, and fills the rest of the eight places.
#define THRONG_HAS_COMPRESS
THRONG_INLINE void compress_pointers(void* to, const void* from, __mmask8 chosen) {
  _mm512_storeu_si512(to, _mm512_maskz_compress_epi64(chosen, _mm512_maskz_loadu_epi64(chosen, from)));
}

#elif defined(__AVX2__)

using Arch = xsimd::avx2;
using ShortArch = Arch;
using Register = __m256;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) {
  return static_cast<std::uint32_t>(_mm256_movemask_ps(mask));
}
THRONG_INLINE xsimd::batch_bool<float, Arch> mask_of(std::uint32_t lanes) {
  const __m256i own = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
  return _mm256_castsi256_ps(
      _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32(static_cast<int>(lanes)), own), own));
}
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) {
  return static_cast<std::uint32_t>(
      _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1))));
}
THRONG_INLINE __m256i scaled(__m256i a, __m256i b) { return _mm256_mulhrs_epi16(a, b); }
THRONG_INLINE Register min(Register a, Register b) { return _mm256_min_ps(a, b); }
THRONG_INLINE Register max(Register a, Register b) { return _mm256_max_ps(a, b); }
THRONG_INLINE Register divide(Register a, Register b) { return _mm256_div_ps(a, b); }
THRONG_INLINE Register root(Register a) { return _mm256_sqrt_ps(a); }
THRONG_INLINE Register zip_low(Register a, Register b) { return _mm256_unpacklo_ps(a, b); }
THRONG_INLINE Register zip_high(Register a, Register b) { return _mm256_unpackhi_ps(a, b); }
template <class Quad>
THRONG_INLINE Register quads(Quad quad) {
  return _mm256_loadu2_m128(quad(4), quad(0));
}
THRONG_INLINE void widen(Register a, xsimd::batch<double, Arch>& low, xsimd::batch<double, Arch>& high) {
  low = _mm256_cvtps_pd(_mm256_castps256_ps128(a));
  high = _mm256_cvtps_pd(_mm256_extractf128_ps(a, 1));
}
THRONG_INLINE Register from_bytes(const void* bytes) {
  return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes)));
}
THRONG_INLINE void to_bytes(void* bytes, Register a) {
  const __m256i whole = _mm256_cvttps_epi32(a);
  const __m128i shorts = _mm_packs_epi32(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1));
  _mm_storeu_si64(bytes, _mm_packus_epi16(shorts, shorts));
}
THRONG_INLINE Register narrow(__m256d low, __m256d high) {
  return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}

#elif defined(THRONG_X86_64)

using Arch = xsimd::sse4_2;
using ShortArch = Arch;
using Register = __m128;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) {
  return static_cast<std::uint32_t>(_mm_movemask_ps(mask));
}
THRONG_INLINE xsimd::batch_bool<float, Arch> mask_of(std::uint32_t lanes) {
  const __m128i own = _mm_setr_epi32(1, 2, 4, 8);
  return _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(_mm_set1_epi32(static_cast<int>(lanes)), own), own));
}
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) {
  return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_packs_epi16(a, _mm_setzero_si128())));
}
THRONG_INLINE __m128i scaled(__m128i a, __m128i b) { return _mm_mulhrs_epi16(a, b); }
THRONG_INLINE Register min(Register a, Register b) { return _mm_min_ps(a, b); }
THRONG_INLINE Register max(Register a, Register b) { return _mm_max_ps(a, b); }
THRONG_INLINE Register divide(Register a, Register b) { return _mm_div_ps(a, b); }
THRONG_INLINE Register root(Register a) { return _mm_sqrt_ps(a); }
THRONG_INLINE Register zip_low(Register a, Register b) { return _mm_unpacklo_ps(a, b); }
THRONG_INLINE Register zip_high(Register a, Register b) { return _mm_unpackhi_ps(a, b); }
template <class Quad>
THRONG_INLINE Register quads(Quad quad) {
  return _mm_loadu_ps(quad(0));
}
THRONG_INLINE void widen(Register a, xsimd::batch<double, Arch>& low, xsimd::batch<double, Arch>& high) {
  low = _mm_cvtps_pd(a);
  high = _mm_cvtps_pd(_mm_movehl_ps(a, a));
}
THRONG_INLINE Register from_bytes(const void* bytes) {
  int word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return _mm_cvtepi32_ps(_mm_cvtepu8_epi32(_mm_cvtsi32_si128(word)));
}
THRONG_INLINE void to_bytes(void* bytes, Register a) {
  const __m128i shorts = _mm_packs_epi32(_mm_cvttps_epi32(a), _mm_setzero_si128());
  const int word = _mm_cvtsi128_si32(_mm_packus_epi16(shorts, shorts));
  std::memcpy(bytes, &word, sizeof word);
}
THRONG_INLINE Register narrow(__m128d low, __m128d high) {
  return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
}

#elif defined(THRONG_ARM64)

using Arch = xsimd::neon64;
using ShortArch = Arch;
using Register = float32x4_t;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) {
  return vaddvq_u32(vandq_u32(mask.data, uint32x4_t{1, 2, 4, 8}));
}
THRONG_INLINE xsimd::batch_bool<float, Arch> mask_of(std::uint32_t lanes) {
  return vtstq_u32(vdupq_n_u32(lanes), uint32x4_t{1, 2, 4, 8});
}
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) {
  return vaddvq_u16(vandq_u16(vcltzq_s16(a), uint16x8_t{1, 2, 4, 8, 16, 32, 64, 128}));
}
THRONG_INLINE int16x8_t scaled(int16x8_t a, int16x8_t b) { return vqrdmulhq_s16(a, b); }
THRONG_INLINE Register min(Register a, Register b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
THRONG_INLINE Register max(Register a, Register b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
THRONG_INLINE Register divide(Register a, Register b) { return vdivq_f32(a, b); }
THRONG_INLINE Register root(Register a) { return vsqrtq_f32(a); }
THRONG_INLINE Register zip_low(Register a, Register b) { return vzip1q_f32(a, b); }
THRONG_INLINE Register zip_high(Register a, Register b) { return vzip2q_f32(a, b); }
template <class Quad>
THRONG_INLINE Register quads(Quad quad) {
  return vld1q_f32(quad(0));
}
THRONG_INLINE void widen(Register a, xsimd::batch<double, Arch>& low, xsimd::batch<double, Arch>& high) {
  low = vcvt_f64_f32(vget_low_f32(a));
  high = vcvt_high_f64_f32(a);
}
THRONG_INLINE Register from_bytes(const void* bytes) {
  const auto* from = static_cast<const std::uint8_t*>(bytes);
  return vcvtq_f32_u32(uint32x4_t{from[0], from[1], from[2], from[3]});
}
THRONG_INLINE void to_bytes(void* bytes, Register a) {
  const uint32x4_t whole = vcvtq_u32_f32(a);
  for (int lane = 0; lane < 4; ++lane)
    static_cast<std::uint8_t*>(bytes)[lane] = static_cast<std::uint8_t>(whole[lane]);
}
THRONG_INLINE Register narrow(float64x2_t low, float64x2_t high) {
  return vcvt_high_f32_f64(vcvt_f32_f64(low), high);
}

#elif defined(THRONG_WASM)

// Nothing here is of relaxed SIMD, whose results depend on the CPU.
using Arch = xsimd::wasm;
using ShortArch = Arch;
using Register = v128_t;
THRONG_INLINE std::uint32_t bits(xsimd::batch_bool<float, Arch> mask) { return wasm_i32x4_bitmask(mask); }
THRONG_INLINE xsimd::batch_bool<float, Arch> mask_of(std::uint32_t lanes) {
  const v128_t own = wasm_i32x4_const(1, 2, 4, 8);
  return wasm_i32x4_eq(wasm_v128_and(wasm_u32x4_splat(lanes), own), own);
}
THRONG_INLINE std::uint32_t signs(xsimd::batch<std::int16_t, ShortArch> a) { return wasm_i16x8_bitmask(a); }
THRONG_INLINE v128_t scaled(v128_t a, v128_t b) { return wasm_i16x8_q15mulr_sat(a, b); }
// These two return their first operand on a tie.
THRONG_INLINE Register min(Register a, Register b) { return wasm_f32x4_pmin(b, a); }
THRONG_INLINE Register max(Register a, Register b) { return wasm_f32x4_pmax(b, a); }
THRONG_INLINE Register divide(Register a, Register b) { return wasm_f32x4_div(a, b); }
THRONG_INLINE Register root(Register a) { return wasm_f32x4_sqrt(a); }
THRONG_INLINE Register zip_low(Register a, Register b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
THRONG_INLINE Register zip_high(Register a, Register b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }
template <class Quad>
THRONG_INLINE Register quads(Quad quad) {
  return wasm_v128_load(quad(0));
}
THRONG_INLINE void widen(Register a, xsimd::batch<double, Arch>& low, xsimd::batch<double, Arch>& high) {
  low = wasm_f64x2_promote_low_f32x4(a);
  high = wasm_f64x2_promote_low_f32x4(wasm_i64x2_shuffle(a, a, 1, 1));
}
THRONG_INLINE Register from_bytes(const void* bytes) {
  return wasm_f32x4_convert_i32x4(
      wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes))));
}
THRONG_INLINE void to_bytes(void* bytes, Register a) {
  const v128_t whole = wasm_i32x4_trunc_sat_f32x4(a);
  const v128_t shorts = wasm_i16x8_narrow_i32x4(whole, whole);
  wasm_v128_store32_lane(bytes, wasm_u8x16_narrow_i16x8(shorts, shorts), 0);
}
THRONG_INLINE Register narrow(v128_t low, v128_t high) {
  return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high), 0, 2);
}

#else
#error "This kernel build has no supported instruction set enabled"
#endif

}  // namespace throng::THRONG_ISA::native
