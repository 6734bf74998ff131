// All that one character may know of another, as it was before the tick. Every stage reads the others from
// these rows, so the order in which characters move does not matter.
#pragma once

#include "engine/state/block.h"
#include "simd/vector2.h"

namespace throng::engine {

// An upright capsule, over float or lanes.
template <class T>
struct Upright {
  Vec2<T> anchor, offset;  // its axis is at their sum; the anchor is a whole multiple of 128 cm
  T anchor_z, offset_z;    // likewise, of the feet
  T radius, height;
};

// Kernels load the quads whole.
struct alignas(16) PublishedRow {
  // The height of one who is not in the crowd, and the mass of one whom only the host can move.
  static constexpr float kAbsent = 1e30F, kImmovable = 1e30F;

  Upright<float> capsule{{}, {}, kAbsent, 0, 0, 0};
  Vec2<float> velocity{}, wish{};
  float mass = 0;
  float claim = 0;  // see claims.h
  float role = 0;   // as in CrowdQuad
  // How steeply it walked in its last tick, as rise over run, up to 1. Or 1 + the climb (cm) that it awaits.
  float grade = 0;
  CharacterId id : kIdBits = 0, layer : 8 = 0;
  std::uint32_t ignored_layers = 0;
  float standing_height = 0;

  [[nodiscard]] THRONG_INLINE Vec3f rough_feet() const {
    return {capsule.anchor.x + capsule.offset.x, capsule.anchor.y + capsule.offset.y,
            capsule.anchor_z + capsule.offset_z};
  }
  [[nodiscard]] THRONG_INLINE bool notices(const PublishedRow& other) const {
    return ((other.ignored_layers >> layer | ignored_layers >> other.layer) & 1U) == 0;
  }
};

// A row's capsule, roughly, in a fifth of the memory. It decides who sees whom, but no contact.
struct alignas(16) Outline {
  float x = 0, y = 0, bottom = PublishedRow::kAbsent, top = PublishedRow::kAbsent;
};

// How two capsules stand to each other. Each of the two works out the same gaps, bit for bit.
template <class T>
struct Separation {
  Vec2<T> offset;  // to the other's axis
  T radii;
  T vertical_gap;  // from the head of the lower to the feet of the higher; negative if they are level

  THRONG_INLINE Separation(const Upright<T>& own, const Upright<T>& other)
      : offset((other.anchor - own.anchor) + (other.offset - own.offset)),
        radii(own.radius + other.radius),
        vertical_gap(gap_between((other.anchor_z - own.anchor_z) + (other.offset_z - own.offset_z),
                                 own.height, other.height)) {}

  THRONG_INLINE static T gap_between(T rise, T own_height, T other_height) {
    return max(rise - own_height, -rise - other_height);
  }

  // The exact test of a neighbour: both gaps are less than `reach` (cm).
  [[nodiscard]] THRONG_INLINE auto is_within(T reach) const {
    return length_squared(offset) < square(max(radii + reach, T(0))) && vertical_gap < reach;
  }

  // How far apart the axes are when the round ends touch.
  [[nodiscard]] THRONG_INLINE T clearance() const {
    return sqrt(max(square(radii) - square(max(vertical_gap + radii, T(0))), T(0)));
  }
};

// Any walker may change its height by this much (cm), which is more than a hover varies by.
inline constexpr float kLeastClimb = 1;
// Those who have no plane then leave it half again as much as it awaits.
inline constexpr float kGapPerAwaitedClimb = 3;

// The vertical gap (cm) under which two walkers are level, and split the ground between them. Any others
// split that gap. `grade` is the greater of theirs, and `across` their gap as seen from above.
template <class T>
THRONG_INLINE T level_within(T grade, T across) {
  return max(min(grade, T(1)) * max(across, T(0)) + max(grade - T(1), T(0)) * T(kGapPerAwaitedClimb),
             T(2 * kLeastClimb));
}

// Of the giving way between two characters.
template <class T>
THRONG_INLINE T share_of(T own_mass, T other_mass) {
  return other_mass / (other_mass + own_mass);
}

}  // namespace throng::engine
