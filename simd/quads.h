// Between records in memory and lanes.
#pragma once

#include "simd/lanes.h"

namespace throng::THRONG_ISA {

// Four consecutive floats from each lane's own record.
struct Quad {
  Vec3s xyz;
  Floats w;
};

template <std::size_t kCount>
struct Quads {
  Quad at[kCount];
};

// Loads the quads that start at `address(lane)` for every lane, by transposing: several times faster than a
// gather.
template <std::size_t kCount, class Address>
THRONG_INLINE Quads<kCount> load_quads(Address address) {
  Quads<kCount> quads;
#ifdef THRONG_ISA_SCALAR
  std::memcpy(&quads, static_cast<const void*>(address(0)), sizeof quads);
#else
  native::Register parts[kCount][4];
#pragma GCC unroll 4
  for (std::size_t first = 0; first < 4; ++first) {
    const float* records[kLanes / 4];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kLanes / 4; ++i)
      records[i] = static_cast<const float*>(static_cast<const void*>(address(first + 4 * i)));
#pragma GCC unroll 4
    for (std::size_t quad = 0; quad < kCount; ++quad) {
      parts[quad][first] =
          native::quads([&](std::size_t lane) THRONG_INLINED { return records[lane / 4] + 4 * quad; });
    }
  }
#pragma GCC unroll 4
  for (std::size_t quad = 0; quad < kCount; ++quad) {
    const native::Register xy_even = native::zip_low(parts[quad][0], parts[quad][2]);
    const native::Register xy_odd = native::zip_low(parts[quad][1], parts[quad][3]);
    const native::Register zw_even = native::zip_high(parts[quad][0], parts[quad][2]);
    const native::Register zw_odd = native::zip_high(parts[quad][1], parts[quad][3]);
    quads.at[quad] = {{native::zip_low(xy_even, xy_odd), native::zip_high(xy_even, xy_odd),
                       native::zip_low(zw_even, zw_odd)},
                      native::zip_high(zw_even, zw_odd)};
  }
#endif
  return quads;
}

template <class Address>
THRONG_INLINE Quad load_quad(Address address) {
  return load_quads<1>(address).at[0];
}

// The reverse of load_quad.
template <class Address>
THRONG_INLINE void store_quad(Address address, const Quad& quad) {
#ifdef THRONG_ISA_SCALAR
  std::memcpy(static_cast<void*>(address(0)), &quad, sizeof quad);
#else
  const native::Register xz_low = native::zip_low(quad.xyz.x.lanes, quad.xyz.z.lanes);
  const native::Register yw_low = native::zip_low(quad.xyz.y.lanes, quad.w.lanes);
  const native::Register xz_high = native::zip_high(quad.xyz.x.lanes, quad.xyz.z.lanes);
  const native::Register yw_high = native::zip_high(quad.xyz.y.lanes, quad.w.lanes);
  alignas(sizeof(Floats)) float parts[4][kLanes];
  store(parts[0], native::zip_low(xz_low, yw_low));
  store(parts[1], native::zip_high(xz_low, yw_low));
  store(parts[2], native::zip_low(xz_high, yw_high));
  store(parts[3], native::zip_high(xz_high, yw_high));
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    std::memcpy(static_cast<void*>(address(lane)), &parts[lane % 4][lane / 4 * 4], 4 * sizeof(float));
#endif
}

// Fills the first four quads of a record for each lane.
template <class Record>
THRONG_INLINE void store_record(Record* records, const Quads<4>& quads) {
  static_assert(sizeof(Record) >= 16 * sizeof(float));
#pragma GCC unroll 4
  for (std::size_t quad = 0; quad < 4; ++quad) {
    store_quad([&](std::size_t lane)
                   THRONG_INLINED { return reinterpret_cast<float*>(records + lane) + 4 * quad; },
               quads.at[quad]);
  }
}

// For each byte, the numbers of its set bits.
struct SetBits {
  std::uint8_t of[256][8]{};

  constexpr SetBits() {
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (std::uint8_t bit = 0, count = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1U) != 0) of[byte][count++] = bit;
      }
    }
  }
};
inline constexpr SetBits kSetBits;

// Appends `first + lane` for each of the lanes, without a branch, and returns the new end. It may write
// kLanes places.
THRONG_INLINE std::uint32_t* append_lanes(std::uint32_t* end, std::size_t first, std::uint32_t lanes) {
  if constexpr (kLanes == 1) {
    *end = static_cast<std::uint32_t>(first);
    return end + lanes;
  }
  constexpr std::size_t kAtOnce = kLanes < 8 ? kLanes : 8;
#pragma GCC unroll 2
  for (std::size_t from = 0; from < kLanes; from += kAtOnce) {
    const std::uint32_t byte = lanes >> from & 0xFFU;
    for (std::size_t i = 0; i < kAtOnce; ++i)
      end[i] = static_cast<std::uint32_t>(first + from) + kSetBits.of[byte][i];
    end += std::popcount(byte);
  }
  return end;
}

// Copies `from[lane]` for each of the lanes, and returns how many. It may write kLanes places.
THRONG_INLINE std::size_t append_chosen(std::uint32_t* to, const std::uint32_t* from, std::uint32_t lanes) {
#if defined(THRONG_ISA_SCALAR) || !defined(__AVX2__)
  for (std::size_t i = 0; i < kLanes; ++i) to[i] = from[kSetBits.of[lanes][i]];
#elif defined(__AVX512F__)
  _mm512_storeu_si512(to,
                      _mm512_maskz_compress_epi32(static_cast<__mmask16>(lanes), _mm512_loadu_si512(from)));
#else
  const __m256i order = _mm256_cvtepu8_epi32(_mm_loadu_si64(kSetBits.of[lanes]));
  const __m256i all = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_permutevar8x32_epi32(all, order));
#endif
  return static_cast<std::size_t>(std::popcount(lanes));
}

}  // namespace throng::THRONG_ISA
