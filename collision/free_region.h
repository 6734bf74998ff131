// A patch of floor over which the answers to a walker's queries are known without asking.
#pragma once

#include "collision/geometry.h"
#include "simd/vector2.h"

namespace throng::collision {

// Seen from above, a rhombus. Wherever in it the surveyed capsule's axis stands, the capsule can be lowered
// onto the inside of one face of the fixed level, and no other triangle comes within the kernels' error of
// the space between that rest and `top`. It is a fact about the level, and says nothing of any character.
//
// It is bare if, too, a ray straight down from anywhere inside that capsule meets the inside of that face
// first.
//
// One with a wall is a line along an upright face that the capsule all but touches. There the only other
// triangles that come as near are flush with that one (collision/kernels/flush.h).
//
// Lengths are in the face's own frame. Kernels load the quads whole. All zero, it holds nobody.
struct alignas(64) FreeRegion {
  Vec3f anchor;
  float normal_x;  // facing up
  Vec3f corner;    // the face's first
  float normal_y;
  float centre_x, centre_y;
  float half_length;
  float normal_z;
  union {
    Vec2<float> heading;   // a unit vector along its length, if `half_length` is not negative
    const Triangle* wall;  // if `half_length` is kWall or less
  };
  float top;  // the upper cap's centre may be this far above the resting lower cap's
  std::uint32_t body;

  static constexpr float kWidthPerLength = 0.25F;
  static constexpr float kLongest = 240;
  // Added to the half-length, so that rounding does not put the rhombus's own tips outside it.
  static constexpr float kTolerance = 0.02F;
  // A half-length that holds nobody, and asks for no survey.
  static constexpr float kNotWorthSurveying = -1;
  static constexpr float kWall = -2;
  // A capsule this far above the face is sure to miss it.
  static constexpr float kLeastGap = 0.05F;

  // The wall is hit first by a capsule that starts no deeper than this through its plane, comes at an angle
  // of at least this sine, and touches it this far from its edges.
  static constexpr float kDeepest = 0.001F, kLeastSine = 0.01F, kLeastInset = 0.5F;
  // The size of Z in the normals of the wall and of those flush with it, and of the difference between them.
  static constexpr float kMostLean = 5e-6F, kMostTurn = 1e-5F;

  [[nodiscard]] THRONG_INLINE float half_wall_length() const { return kWall - half_length; }
  [[nodiscard]] THRONG_INLINE Vec3f normal() const { return {normal_x, normal_y, normal_z}; }
};

}  // namespace throng::collision
