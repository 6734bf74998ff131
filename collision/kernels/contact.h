// The closest points of a capsule at rest and a triangle.
#pragma once

#include "collision/kernels/face.h"

namespace throng::THRONG_ISA {

struct Contact {
  Vec3s point;  // on the triangle, relative to the lower cap's centre
  Vec3s normal;
  Vec3s surface;
  Floats depth;
};

// Clamps to each segment in turn, starting from the view from above (Ericson, "Real-Time Collision
// Detection", 5.1.9). An upright edge is equally near along its length, and starts from its top.
THRONG_INLINE Vec3s nearest_on_edge(const Vec3s& start, const Vec3s& edge, Floats axis) {
  constexpr float kUpright = 1e-10F;
  const Floats flat_square = length_squared(flat(edge));
  const Floats from_above =
      clamp(-dot(flat(start), flat(edge)) / max(flat_square, Floats(kTiny)), Floats(0), Floats(1));
  const Floats top = select(edge.z > Floats(0), Floats(1), Floats(0));
  const Floats guess = select(flat_square > Floats(kUpright) * square(edge.z), from_above, top);
  const Vec3s on_axis{Floats(0), Floats(0), clamp(start.z + edge.z * guess, Floats(0), axis)};
  const Floats fraction = dot(on_axis - start, edge) / max(length_squared(edge), Floats(kTiny));
  return start + edge * clamp(fraction, Floats(0), Floats(1));
}

THRONG_INLINE Vec3s to_axis(const Vec3s& point, Floats axis) {
  return Vec3s{Floats(0), Floats(0), clamp(point.z, Floats(0), axis)} - point;
}

// Relative to the lower cap's centre.
THRONG_INLINE Vec3s nearest_on_edges(const PairLanes& pair) {
  Vec3s point = nearest_on_edge(pair.a - pair.origin, pair.b - pair.a, pair.axis);
  const auto keep_nearer = [&](const Vec3s& other) THRONG_INLINED {
    point = select(length_squared(to_axis(other, pair.axis)) < length_squared(to_axis(point, pair.axis)),
                   other, point);
  };
  keep_nearer(nearest_on_edge(pair.b - pair.origin, pair.c - pair.b, pair.axis));
  keep_nearer(nearest_on_edge(pair.c - pair.origin, pair.a - pair.c, pair.axis));
  return point;
}

THRONG_INLINE Contact closest_contact(const PairLanes& pair) {
  constexpr float kOnAxis = 1e-4F;  // an edge this near the axis gives no direction
  const Vec3s point = nearest_on_edges(pair);
  const Floats distance = length(to_axis(point, pair.axis));

  const NearestToPlane plane = nearest_to_plane(pair);
  const Vec3s on_axis{Floats(0), Floats(0), plane.height};
  const Mask on_face = is_over_face(pair, pair.origin + on_axis);
  const Vec3s on_plane = on_axis - plane.normal * max(pair.radius - plane.depth, Floats(0));
  const Vec3s normal =
      select(on_face || distance < Floats(kOnAxis), plane.normal, unit(to_axis(point, pair.axis)));
  return {select(on_face, on_plane, point), normal,
          select(dot(pair.normal, normal) < Floats(0), -pair.normal, pair.normal),
          select(on_face, plane.depth, pair.radius - distance)};
}

}  // namespace throng::THRONG_ISA
