// Positions over lanes: as many doubles as Floats has floats.
#pragma once

#include "simd/lanes.h"

namespace throng::THRONG_ISA {

#ifdef THRONG_ISA_SCALAR

using Doubles = double;
THRONG_INLINE Doubles load(const double* from) { return *from; }
THRONG_INLINE void store(double* to, Doubles value) { *to = value; }

#else

struct Doubles {
  using Half = xsimd::batch<double, native::Arch>;
  Half low, high;

  Doubles() = default;
  THRONG_INLINE Doubles(Half first, Half second) : low(first), high(second) {}
  THRONG_INLINE Doubles(double value) : low(value), high(value) {}

  THRONG_INLINE friend Doubles operator+(Doubles a, Doubles b) { return {a.low + b.low, a.high + b.high}; }
  THRONG_INLINE friend Doubles operator-(Doubles a, Doubles b) { return {a.low - b.low, a.high - b.high}; }
};

THRONG_INLINE Doubles load(const double* from) {
  return {Doubles::Half::load_unaligned(from), Doubles::Half::load_unaligned(from + kLanes / 2)};
}
THRONG_INLINE void store(double* to, Doubles value) {
  value.low.store_unaligned(to);
  value.high.store_unaligned(to + kLanes / 2);
}

THRONG_INLINE Vec3<Doubles> widen(const Vec3s& v) {
  Vec3<Doubles> wide;
  native::widen(v.x.lanes, wide.x.low, wide.x.high);
  native::widen(v.y.lanes, wide.y.low, wide.y.high);
  native::widen(v.z.lanes, wide.z.low, wide.z.high);
  return wide;
}
THRONG_INLINE Vec3s narrow(const Vec3<Doubles>& v) {
  return {native::narrow(v.x.low, v.x.high), native::narrow(v.y.low, v.y.high),
          native::narrow(v.z.low, v.z.high)};
}

#endif

}  // namespace throng::THRONG_ISA
