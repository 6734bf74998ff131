// The lane types that kernels are written over. A kernel source is compiled once for each backend, with
// THRONG_ISA naming its namespace; the scalar backend is the same source at a width of one.
//
// Only operations that IEEE 754 rounds exactly are offered, so every width gives the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/backend.h"
#include "simd/vector2.h"

#ifndef THRONG_ISA_SCALAR
#include "simd/native.h"
#endif

namespace throng::THRONG_ISA {

#ifdef THRONG_ISA_SCALAR

inline constexpr std::size_t kLanes = 1;
using Floats = float;
using Mask = bool;

THRONG_INLINE Floats load(const float* from) { return *from; }
THRONG_INLINE void store(float* to, Floats value) { *to = value; }
THRONG_INLINE std::uint32_t bits(Mask mask) { return mask ? 1U : 0U; }
THRONG_INLINE Mask mask_of(std::uint32_t lanes) { return (lanes & 1U) != 0; }
// Gives up a number's last eight bits to a tag.
THRONG_INLINE Floats tagged(Floats value, std::uint8_t tag) {
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) & ~0xFFU) | tag);
}

inline constexpr std::size_t kShortLanes = 1;
using Shorts = int;
THRONG_INLINE Shorts load(const std::int16_t* from) { return *from; }
THRONG_INLINE std::uint32_t signs(Shorts value) { return value < 0 ? 1U : 0U; }
THRONG_INLINE Shorts scaled(Shorts a, Shorts b) { return (a * b + 0x4000) >> 15; }
THRONG_INLINE Shorts lesser(Shorts a, Shorts b) { return a < b ? a : b; }
THRONG_INLINE Shorts greater(Shorts a, Shorts b) { return a > b ? a : b; }

#else

using Batch = xsimd::batch<float, native::Arch>;
inline constexpr std::size_t kLanes = Batch::size;

struct Mask {
  xsimd::batch_bool<float, native::Arch> lanes;

  THRONG_INLINE friend Mask operator&&(Mask a, Mask b) { return {a.lanes & b.lanes}; }
  THRONG_INLINE friend Mask operator||(Mask a, Mask b) { return {a.lanes | b.lanes}; }
  THRONG_INLINE friend Mask operator!(Mask a) { return {~a.lanes}; }
};

struct Floats {
  Batch lanes;

  Floats() = default;
  THRONG_INLINE Floats(Batch batch) : lanes(batch) {}
  THRONG_INLINE Floats(native::Register value) : lanes(value) {}
  THRONG_INLINE Floats(float value) : lanes(value) {}

  THRONG_INLINE friend Floats operator+(Floats a, Floats b) { return a.lanes + b.lanes; }
  THRONG_INLINE friend Floats operator-(Floats a, Floats b) { return a.lanes - b.lanes; }
  THRONG_INLINE friend Floats operator*(Floats a, Floats b) { return a.lanes * b.lanes; }
  THRONG_INLINE friend Floats operator/(Floats a, Floats b) { return native::divide(a.lanes, b.lanes); }
  // Flips the sign bit. xsimd's negation is 0 - a on some sets, which loses the sign of zero.
  THRONG_INLINE friend Floats operator-(Floats a) { return a.lanes ^ Batch(-0.0F); }
  THRONG_INLINE friend Mask operator<(Floats a, Floats b) { return {a.lanes < b.lanes}; }
  THRONG_INLINE friend Mask operator<=(Floats a, Floats b) { return {a.lanes <= b.lanes}; }
  THRONG_INLINE friend Mask operator>(Floats a, Floats b) { return b < a; }
  THRONG_INLINE friend Mask operator>=(Floats a, Floats b) { return b <= a; }
  THRONG_INLINE friend Mask operator==(Floats a, Floats b) { return {a.lanes == b.lanes}; }
  THRONG_INLINE friend Floats min(Floats a, Floats b) { return native::min(a.lanes, b.lanes); }
  THRONG_INLINE friend Floats max(Floats a, Floats b) { return native::max(a.lanes, b.lanes); }
  THRONG_INLINE friend Floats abs(Floats a) { return xsimd::abs(a.lanes); }
  THRONG_INLINE friend Floats sqrt(Floats a) { return native::root(a.lanes); }
  THRONG_INLINE friend Floats select(Mask mask, Floats a, Floats b) {
    return xsimd::select(mask.lanes, a.lanes, b.lanes);
  }
};

THRONG_INLINE Floats load(const float* from) { return Batch::load_unaligned(from); }
THRONG_INLINE void store(float* to, Floats value) { value.lanes.store_unaligned(to); }
THRONG_INLINE std::uint32_t bits(Mask mask) { return native::bits(mask.lanes); }
THRONG_INLINE Mask mask_of(std::uint32_t lanes) { return {native::mask_of(lanes)}; }
THRONG_INLINE Floats tagged(Floats value, std::uint8_t tag) {
  return (value.lanes & Batch(std::bit_cast<float>(~0xFFU))) |
         Batch(std::bit_cast<float>(std::uint32_t{tag}));
}

using Shorts = xsimd::batch<std::int16_t, native::ShortArch>;
inline constexpr std::size_t kShortLanes = Shorts::size;
THRONG_INLINE Shorts load(const std::int16_t* from) { return Shorts::load_unaligned(from); }
using native::signs;
THRONG_INLINE Shorts scaled(Shorts a, Shorts b) { return native::scaled(a, b); }
THRONG_INLINE Shorts lesser(Shorts a, Shorts b) { return xsimd::min(a, b); }
THRONG_INLINE Shorts greater(Shorts a, Shorts b) { return xsimd::max(a, b); }

#endif

static_assert(kLanes <= simd::kMaxLanes);

using Vec2s = Vec2<Floats>;
using Vec3s = Vec3<Floats>;

THRONG_INLINE bool any(Mask mask) { return bits(mask) != 0; }
THRONG_INLINE Mask is_on(Floats value) { return value > Floats(0); }
THRONG_INLINE Floats as_switch(Mask mask) { return select(mask, Floats(1), Floats(0)); }
THRONG_INLINE Floats saturated(Floats value) { return clamp(value, Floats(0), Floats(1)); }

// The bits of the lanes that hold one of `count` remaining items.
THRONG_INLINE std::uint32_t first_lanes(std::size_t count, std::size_t width = kLanes) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << (count < width ? count : width)) - 1);
}

template <class Visit>
THRONG_INLINE void for_each_lane(std::uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

// A lane value spilled to memory, to be read a lane at a time.
class Spilled {
 public:
  THRONG_INLINE explicit Spilled(Floats value) { store(lanes_, value); }
  THRONG_INLINE float operator[](std::size_t lane) const { return lanes_[lane]; }

 private:
  alignas(sizeof(Floats)) float lanes_[kLanes];
};

// Rounds toward zero. The values must fit.
THRONG_INLINE void store_shorts(std::int16_t* to, Floats value) {
  const Spilled lanes(value);
#pragma GCC unroll 1
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    to[lane] = static_cast<std::int16_t>(static_cast<std::int32_t>(lanes[lane]));
}

class Spilled3 {
 public:
  THRONG_INLINE explicit Spilled3(const Vec3s& v) : x_(v.x), y_(v.y), z_(v.z) {}
  THRONG_INLINE Vec3f operator[](std::size_t lane) const { return {x_[lane], y_[lane], z_[lane]}; }

 private:
  Spilled x_, y_, z_;
};

// Counts, flags and enumerations are computed on as floats.
template <class Whole>
THRONG_INLINE Floats load_whole(const Whole* from) {
#ifndef THRONG_ISA_SCALAR
  if constexpr (sizeof(Whole) == 1) return native::from_bytes(from);
#endif
  float lanes[kLanes];
  for (std::size_t i = 0; i < kLanes; ++i) lanes[i] = static_cast<float>(static_cast<std::int32_t>(from[i]));
  return load(lanes);
}

template <class Byte>
THRONG_INLINE void store_bytes(Byte* to, Floats value) {
  static_assert(sizeof(Byte) == 1);
#ifdef THRONG_ISA_SCALAR
  *to = static_cast<Byte>(static_cast<std::int32_t>(value));
#else
  native::to_bytes(to, value.lanes);
#endif
}

}  // namespace throng::THRONG_ISA
