// Which triangles a capsule that slides along a wall can leave out of account, although it all but touches
// them.
#pragma once

#include "collision/kernels/face.h"

namespace throng::THRONG_ISA {

// No less than the length.
THRONG_INLINE Floats size_of(const Vec3s& v) { return abs(v.x) + abs(v.y) + abs(v.z); }

// The most that rounding adds to nearest_to_plane's depth, anywhere in a free region.
THRONG_INLINE Floats depth_error(const PairLanes& pair) {
  constexpr float kRounding = 3e-7F;
  const Floats way(collision::FreeRegion::kLongest);
  return dot(magnitudes(pair.normal), magnitudes(pair.origin) + magnitudes(pair.a) + Vec3s{way, way, way}) *
         Floats(kRounding);
}

// The triangle is the wall, or lies beside it in its plane. So the wall's face is hit before its edges
// matter, and a motion along the wall does not close on it. Both pairs are of one capsule.
THRONG_INLINE Mask is_flush(const PairLanes& pair, const PairLanes& wall) {
  using collision::FreeRegion;
  constexpr float kMostOverlap = 0.1F;  // cm, well inside FreeRegion::kLeastInset
  constexpr float kSpare = 0.0002F;     // cm
  const NearestToPlane own = nearest_to_plane(pair);
  const NearestToPlane of_wall = nearest_to_plane(wall);
  const Vec3s turn = own.normal - of_wall.normal;
  // Even the steepest floor rises by less than twice its length.
  const Floats drift =
      size_of(turn) * Floats(FreeRegion::kLongest) + abs(turn.z) * (Floats(FreeRegion::kLongest) + pair.axis);
  const Floats deeper =
      max(own.depth - of_wall.depth, Floats(0)) + drift + (depth_error(pair) + depth_error(wall)) * Floats(2);

  const Vec3s shift = wall.origin - pair.origin;
  Mask is_beside =
      size_of(shift) + size_of(pair.a - wall.a) + size_of(pair.b - wall.b) + size_of(pair.c - wall.c) ==
      Floats(0);
  const Vec3s corners[] = {wall.a, wall.b, wall.c, wall.a};
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3s inward = unit(cross(wall.normal, corners[i + 1] - corners[i]));
    const Vec3s to_edge = shift - corners[i];
    const Floats inset =
        max(dot(inward, pair.a + to_edge), max(dot(inward, pair.b + to_edge), dot(inward, pair.c + to_edge)));
    is_beside = is_beside || inset < Floats(kMostOverlap);
  }
  return is_beside && abs(pair.normal.z) <= Floats(FreeRegion::kMostLean) &&
         size_of(turn) < Floats(FreeRegion::kMostTurn) &&
         deeper < Floats(collision::kPlaneSlack - FreeRegion::kDeepest - kSpare);
}

}  // namespace throng::THRONG_ISA
