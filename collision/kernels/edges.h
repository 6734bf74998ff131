// When a moving capsule first touches a triangle's edges and corners.
//
// Shrinking the capsule to a point grows each corner into two spheres and an upright cylinder, and each edge
// into two cylinders and an upright slab. Every one of those is a ball in some subspace, so one solver serves
// them all. It works from the point of closest approach, which stays accurate where the textbook quadratic
// cancels (Haines et al., "Precision Improvements for Ray/Sphere Intersection", 2019).
#pragma once

#include "collision/kernels/pair_lanes.h"

namespace throng::THRONG_ISA {

// 1 / |v|^2, or 0 for a vector with no direction.
THRONG_INLINE Floats inverse_square_of(const Vec3s& v) {
  const Floats squared = length_squared(v);
  return select(squared > Floats(kTiny), Floats(1) / max(squared, Floats(kTiny)), Floats(0));
}

struct Motion {
  Vec3s delta;
  Floats inverse_square;

  THRONG_INLINE explicit Motion(const Vec3s& by) : delta(by), inverse_square(inverse_square_of(by)) {}
};

// When a point that leaves the origin enters the ball; 0 if it starts inside.
THRONG_INLINE Floats enter_ball(const Vec3s& centre, Floats radius_squared, const Motion& motion) {
  const Mask inside = length_squared(centre) < radius_squared;
  const Floats nearest = dot(centre, motion.delta) * motion.inverse_square;
  const Floats room = radius_squared - length_squared(centre - motion.delta * nearest);
  const Mask enters = room > Floats(0) && nearest > Floats(0);
  if (kLanes == 1 && !any(inside || enters)) return kNever;
  const Floats t = max(nearest - sqrt(max(room, Floats(0)) * motion.inverse_square), Floats(0));
  return select(inside, Floats(0), select(enters, t, Floats(kNever)));
}

// An edge's direction, and the motion split along and across it.
struct EdgeFrame {
  Vec3s edge;
  Floats inverse_square;
  Floats advance;
  Motion across;

  THRONG_INLINE EdgeFrame(const Vec3s& along, const Vec3s& delta)
      : edge(along),
        inverse_square(inverse_square_of(along)),
        advance(dot(delta, along) * inverse_square),
        across(delta - along * advance) {}
};

struct EdgeEntry {
  Floats t;
  Floats fraction;  // of the way along the edge
};

THRONG_INLINE EdgeEntry enter_cylinder(const Vec3s& start, const EdgeFrame& frame, Floats radius_squared) {
  const Floats foot = -dot(start, frame.edge) * frame.inverse_square;
  const Floats t = enter_ball(start + frame.edge * foot, radius_squared, frame.across);
  const Floats fraction = foot + t * frame.advance;
  return {select(fraction >= Floats(0) && fraction <= Floats(1), t, Floats(kNever)), fraction};
}

// A cap centred on the origin against an edge and its first corner.
THRONG_INLINE Floats cap_meets_edge(const Vec3s& start, const EdgeFrame& frame, const Motion& motion,
                                    Floats radius_squared) {
  return min(enter_ball(start, radius_squared, motion), enter_cylinder(start, frame, radius_squared).t);
}

// The capsule's straight side against an edge and its first corner: the same problem, seen from above.
THRONG_INLINE Floats side_meets_edge(const PairLanes& pair, const Vec3s& start, const Vec3s& edge,
                                     const Motion& flat_motion, Floats radius_squared) {
  const auto if_beside_axis = [&](Floats t, Floats z) THRONG_INLINED {
    const Floats height = z - t * pair.delta.z;
    return select(height >= Floats(0) && height <= pair.axis, t, Floats(kNever));
  };
  const EdgeEntry slab =
      enter_cylinder(flat(start), EdgeFrame(flat(edge), flat_motion.delta), radius_squared);
  return min(if_beside_axis(enter_ball(flat(start), radius_squared, flat_motion), start.z),
             if_beside_axis(slab.t, start.z + slab.fraction * edge.z));
}

template <class Meet>
THRONG_INLINE Floats earliest_of_edges(const PairLanes& pair, Meet meet) {
  const Vec3s corners[] = {pair.a, pair.b, pair.c, pair.a};
  Floats first(kNever);
  for (std::size_t i = 0; i < 3; ++i)
    first = min(first, meet(corners[i] - pair.origin, corners[i + 1] - corners[i]));
  return first;
}

THRONG_INLINE Floats sphere_meets_edges(const PairLanes& pair) {
  const Motion motion(pair.delta);
  return earliest_of_edges(pair, [&](const Vec3s& start, const Vec3s& edge) THRONG_INLINED {
    return cap_meets_edge(start, EdgeFrame(edge, pair.delta), motion, square(pair.radius));
  });
}

THRONG_INLINE Floats capsule_meets_edges(const PairLanes& pair) {
  constexpr float kSeam =
      0.01F;  // the parts of the capsule overlap by this, so that nothing slips between them
  const Motion motion(pair.delta);
  const Motion flat_motion(flat(pair.delta));
  const Floats radius_squared = square(pair.radius);
  const Floats lower_cap_top = max(pair.delta.z, Floats(0)) + Floats(kSeam);
  const Floats upper_cap_bottom = pair.axis + min(pair.delta.z, Floats(0)) - Floats(kSeam);
  return earliest_of_edges(pair, [&](const Vec3s& start, const Vec3s& edge) THRONG_INLINED {
    const EdgeFrame frame(edge, pair.delta);
    const Mask reaches_lower = start.z + min(edge.z, Floats(0)) < lower_cap_top;
    const Mask reaches_upper = start.z + max(edge.z, Floats(0)) > upper_cap_bottom;
    Floats t = side_meets_edge(pair, start, edge, flat_motion, radius_squared);
    if (any(reaches_lower))
      t = select(reaches_lower, min(t, cap_meets_edge(start, frame, motion, radius_squared)), t);
    if (any(reaches_upper)) {
      const Vec3s from_upper{start.x, start.y, start.z - pair.axis};
      t = select(reaches_upper, min(t, cap_meets_edge(from_upper, frame, motion, radius_squared)), t);
    }
    return t;
  });
}

}  // namespace throng::THRONG_ISA
