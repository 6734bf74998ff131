// Between records in memory and lanes.
#pragma once

#include "simd/lanes.h"

namespace throng::THRONG_ISA {

// Four consecutive floats from each lane's own record.
struct Row {
  Vec3s xyz;
  Floats w;
};

template <std::size_t kCount>
struct Rows {
  Row at[kCount];
};

// Loads the rows that start at `address(lane)` for every lane, by transposing: several times faster than a
// gather.
template <std::size_t kCount, class Address>
THRONG_INLINE Rows<kCount> load_rows(Address address) {
  Rows<kCount> rows;
#ifdef THRONG_ISA_SCALAR
  __builtin_memcpy(&rows, static_cast<const void*>(address(0)), sizeof rows);
#else
  native::Register quads[kCount][4];
#pragma GCC unroll 4
  for (std::size_t first = 0; first < 4; ++first) {
    const float* records[kLanes / 4];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kLanes / 4; ++i)
      records[i] = static_cast<const float*>(static_cast<const void*>(address(first + 4 * i)));
#pragma GCC unroll 4
    for (std::size_t row = 0; row < kCount; ++row) {
      quads[row][first] = native::quads([&](std::size_t lane) __attribute__((always_inline)) {
        return records[lane / 4] + 4 * row;
      });
    }
  }
#pragma GCC unroll 4
  for (std::size_t row = 0; row < kCount; ++row) {
    const native::Register xy_even = native::zip_low(quads[row][0], quads[row][2]);
    const native::Register xy_odd = native::zip_low(quads[row][1], quads[row][3]);
    const native::Register zw_even = native::zip_high(quads[row][0], quads[row][2]);
    const native::Register zw_odd = native::zip_high(quads[row][1], quads[row][3]);
    rows.at[row] = {{native::zip_low(xy_even, xy_odd), native::zip_high(xy_even, xy_odd),
                     native::zip_low(zw_even, zw_odd)},
                    native::zip_high(zw_even, zw_odd)};
  }
#endif
  return rows;
}

template <class Address>
THRONG_INLINE Row load_row(Address address) {
  return load_rows<1>(address).at[0];
}

// The reverse of load_row.
template <class Address>
THRONG_INLINE void store_row(Address address, const Row& row) {
#ifdef THRONG_ISA_SCALAR
  __builtin_memcpy(static_cast<void*>(address(0)), &row, sizeof row);
#else
  const native::Register xz_low = native::zip_low(row.xyz.x.lanes, row.xyz.z.lanes);
  const native::Register yw_low = native::zip_low(row.xyz.y.lanes, row.w.lanes);
  const native::Register xz_high = native::zip_high(row.xyz.x.lanes, row.xyz.z.lanes);
  const native::Register yw_high = native::zip_high(row.xyz.y.lanes, row.w.lanes);
  alignas(sizeof(Floats)) float quads[4][kLanes];
  store(quads[0], native::zip_low(xz_low, yw_low));
  store(quads[1], native::zip_high(xz_low, yw_low));
  store(quads[2], native::zip_low(xz_high, yw_high));
  store(quads[3], native::zip_high(xz_high, yw_high));
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    __builtin_memcpy(static_cast<void*>(address(lane)), &quads[lane % 4][lane / 4 * 4], 4 * sizeof(float));
#endif
}

// Fills a record of four rows for each lane.
template <class Record>
THRONG_INLINE void store_record(Record* records, const Rows<4>& rows) {
  static_assert(sizeof(Record) == 16 * sizeof(float));
#pragma GCC unroll 4
  for (std::size_t row = 0; row < 4; ++row) {
    store_row(
        [&](std::size_t lane)
            __attribute__((always_inline)) { return reinterpret_cast<float*>(records + lane) + 4 * row; },
        rows.at[row]);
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
    end += __builtin_popcount(byte);
  }
  return end;
}

}  // namespace throng::THRONG_ISA
