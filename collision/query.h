// One question to the level, and its answer.
#pragma once

#include "collision/geometry.h"

namespace throng::collision {

struct Cell;

// A shape deeper than this in the level overlaps it; anything less is a touch. Float error is about 0.001 cm.
inline constexpr float kOverlapDepth = 0.01F;

// An upright capsule. With no axis it is a sphere, and with no radius either, a point.
struct Shape {
  float radius;
  float axis;  // from the centre of the lower cap up to that of the upper
};

// A shape moved along a line: a sweep, a ray, or with no motion an overlap test. Kernels load the rows whole.
struct alignas(64) Query {
  Vec3f origin;  // the lower cap's centre, rounded to float
  float radius;
  Vec3f origin_rest;  // what that rounding lost
  float axis;
  Vec3f delta;
  float min_approach;   // contacts that the motion closes on by no more than this (cm) are ignored
  float min_face_z;     // triangles steeper than this are ignored
  const Cell** recent;  // the asker's memory of its last cell, or null

  Query() = default;
  THRONG_INLINE Query(const Vec3d& from, Shape shape, const Vec3f& by, const Cell** recent_cell = nullptr)
      : origin(narrow(from)),
        radius(shape.radius),
        origin_rest(narrow(from - widen(origin))),
        axis(shape.axis),
        delta(by),
        min_approach(shape.radius > 0 ? min(kGrazingSlope * length(by), kGrazingDepth) : 0),
        min_face_z(0),
        recent(recent_cell) {}

 private:
  // Rounding must not make a surface block motion along it. What these let in adds up to an overlap, and is
  // pushed out, long before it matters.
  static constexpr float kGrazingSlope = 1e-4F;
  static constexpr float kGrazingDepth = 0.002F;
};

struct Hit {
  const Triangle* triangle;  // null for a miss, which sets only this, `t` and `depth`
  float t;                   // the fraction travelled: 1 for a miss, 0 for an overlap
  float depth;               // positive only for an overlap
  Vec3f point;               // the contact, relative to the query's origin
  Vec3f normal;              // from the contact toward the shape's axis; the way out of an overlap
  Vec3f surface;             // the face's normal; at an edge, that of the face most opposed to the motion

  [[nodiscard]] THRONG_INLINE bool blocked() const { return triangle != nullptr; }
  [[nodiscard]] THRONG_INLINE bool overlapping() const { return depth > 0; }
  // The contact is flush with a face, not on an edge or a corner.
  [[nodiscard]] THRONG_INLINE bool on_face() const {
    constexpr float kFlush = 0.99999F;  // cos 0.26 degrees
    return dot(normal, surface) > kFlush;
  }
};

}  // namespace throng::collision
