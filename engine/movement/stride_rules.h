// The arithmetic of a plain stride, over float or lanes, so that the rules and their shortcut share it.
#pragma once

#include "simd/vector.h"

namespace throng::engine {

// Moves are swept with the capsule this much (cm) fatter. Backing off that far from each hit instead would
// leave slack for a cornered character to rattle in.
inline constexpr float kSkin = 0.1F;

// As shares of a motion's length. Entering a plane by less is rounding, which sweeps also ignore. Sliding by
// less would let rounding pick the way round something that is met head on.
inline constexpr float kSlideRounding = 2e-5F;
inline constexpr float kLeastSlide = 1e-3F;

template <class T>
THRONG_INLINE T axis_of(T half_height, T radius) {
  return T(2) * (half_height - radius);
}

// A floor probe starts this far up inside the capsule, so that it finds a floor that the capsule already
// touches.
template <class T>
THRONG_INLINE T probe_lead_for(T axis) {
  constexpr float kShareOfAxis = 0.05F;
  return T(kShareOfAxis) * axis;
}

// A horizontal motion, with the height that follows the plane with this normal.
template <class T>
THRONG_INLINE Vec3<T> tilted(const Vec3<T>& motion, const Vec3<T>& normal) {
  return {motion.x, motion.y, -(normal.x * motion.x + normal.y * motion.y) / normal.z};
}

// From the capsule down to where a floor probe stopped.
template <class T>
THRONG_INLINE T probed_gap(T t, T reach, T lead) {
  return t * (reach + lead) - lead;
}

// A walker is left alone anywhere in its band.
template <class T>
THRONG_INLINE T drop_to_hover(T gap, T least, T hover, T most) {
  return select(gap >= least && gap <= most, T(0), gap - hover);
}

}  // namespace throng::engine
