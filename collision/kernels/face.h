// A capsule against a triangle's plane and interior.
#pragma once

#include "collision/kernels/pair_lanes.h"

namespace throng::THRONG_ISA {

// The point of the capsule's axis that is nearest to the plane, or that pierces it.
struct NearestToPlane {
  Vec3s normal;   // facing the capsule's centre
  Floats depth;   // how far the capsule reaches through the plane; negative when clear of it
  Floats height;  // of the point, above the lower cap's centre
};

THRONG_INLINE NearestToPlane nearest_to_plane(const PairLanes& pair) {
  // Both ends are equally near an upright wall. The upper one tells a walker that the wall is no step.
  constexpr float kUpright = 1e-5F;
  const Floats lower_signed = dot(pair.normal, pair.origin - pair.a);
  const Floats upper_signed = lower_signed + pair.axis * pair.normal.z;
  const Floats side = select(lower_signed + upper_signed >= Floats(0), Floats(1), Floats(-1));
  const Vec3s normal = pair.normal * side;
  const Mask lower_is_nearer = normal.z > Floats(kUpright);
  const Floats distance = select(lower_is_nearer, lower_signed, upper_signed) * side;
  Floats height = select(lower_is_nearer, Floats(0), pair.axis);
  const Mask pierces = distance < Floats(0);
  if (any(pierces)) {
    const Floats crossing = abs(lower_signed) / max(abs(normal.z), Floats(kTiny));
    height = select(pierces, min(crossing, pair.axis), height);
  }
  return {normal, pair.radius - distance, height};
}

// Where the motion brings that point to the plane, or ends. Points are relative to the query's origin.
struct PlaneTouch {
  Floats per_depth;  // the share of the motion that goes a cm deeper
  Floats t;
  Vec3s on_axis, on_plane;

  THRONG_INLINE PlaneTouch(const PairLanes& pair, const NearestToPlane& plane, Floats approach)
      : per_depth(Floats(1) / max(approach, Floats(kTiny))),
        t(clamp(-plane.depth * per_depth, Floats(0), Floats(1))),
        on_axis(pair.delta * t + Vec3s{Floats(0), Floats(0), plane.height}),
        on_plane(on_axis - plane.normal * (pair.radius - max(plane.depth, Floats(0)))) {}
};

// Whether a point lies over the triangle. A capsule that slips between two faces meets their edge, but a ray
// has no edge test, so for rays the faces overlap a little.
THRONG_INLINE Mask is_over_face(const PairLanes& pair, const Vec3s& point) {
  constexpr float kRaySlack = 0.003F;
  constexpr float kRaySlackPerLength = 3e-7F;
  const Vec3s ab = pair.b - pair.a;
  const Vec3s bc = pair.c - pair.b;
  const Vec3s ca = pair.a - pair.c;
  Vec3s inset{dot(cross(ab, point - pair.a), pair.normal), dot(cross(bc, point - pair.b), pair.normal),
              dot(cross(ca, point - pair.c), pair.normal)};
  Floats overhang(0);
  const Mask is_ray = pair.radius == Floats(0);
  if (any(is_ray)) {
    const Floats slack =
        select(is_ray, Floats(kRaySlack) + length(pair.delta) * Floats(kRaySlackPerLength), Floats(0));
    inset += Vec3s{length(ab), length(bc), length(ca)} * slack;
    overhang = length(ab) * slack;
  }
  // Rounding lets a point far beyond a sliver's tip pass all three edges, so it must also lie beside the
  // longest.
  const Floats along = min(dot(point - pair.a, ab), dot(pair.b - point, ab)) + overhang;
  return min(min(inset.x, inset.y), min(inset.z, along)) >= Floats(0);
}

}  // namespace throng::THRONG_ISA
