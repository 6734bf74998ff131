// One question to the level, and its answer.
#pragma once

#include "collision/cell.h"

namespace throng::collision {

// A shape deeper than this in the level overlaps it; anything less is a touch. Float error is about 0.001 cm.
inline constexpr float kOverlapDepth = 0.01F;

// An upright capsule. With no axis it is a sphere, and with no radius either, a point.
struct Capsule {
  float radius;
  float axis;  // from the centre of the lower cap up to that of the upper
};

// Bodies that move are numbered from here, after the fixed ones.
inline constexpr std::uint32_t kFirstMovingBody = 1U << 31;
inline constexpr std::uint32_t kNoBody = UINT32_MAX;

inline bool is_moving_body(std::uint32_t id) { return id >= kFirstMovingBody && id != kNoBody; }

// Which bodies a query sees.
struct Filter {
  static constexpr std::uint32_t kAll = 0;
  static constexpr std::uint32_t kOnlyFixed = 1;

  std::uint32_t ignored_layers = 0;
  std::uint32_t bodies = kAll;  // or one of those, or what these two give

  static std::uint32_t only(std::uint32_t body) {
    return is_moving_body(body) ? body : body + kFirstOneFixed;
  }
  static std::uint32_t all_but(std::uint32_t moving_body) { return moving_body ^ 3U << 30; }

  [[nodiscard]] bool sees_fixed() const { return bodies < kFirstMovingBody; }
  [[nodiscard]] bool sees_all_fixed() const { return sees_fixed() && !is_of_one_fixed(); }
  [[nodiscard]] bool sees_moving() const { return bodies != kOnlyFixed; }
  [[nodiscard]] bool sees(std::uint32_t body) const {
    if (bodies == kAll || bodies == only(body)) return true;
    return sees_all_fixed() && (!is_moving_body(body) || (sees_moving() && all_but(body) != bodies));
  }
  [[nodiscard]] bool admits(std::uint32_t body, std::uint32_t layer_bit) const {
    return (layer_bit & ignored_layers) == 0 && sees(body);
  }

 private:
  static constexpr std::uint32_t kFirstOneFixed = 2;

  [[nodiscard]] bool is_of_one_fixed() const { return bodies >= kFirstOneFixed && bodies < 1U << 30; }
};

// What the queries of one character, or one query of the host's, have in common.
struct Asker {
  Filter filter;
  const Cell* recent = &kNoCell;  // only a hint, which changes no result; none if it sees one fixed body
};

// A shape moved along a line: a sweep, a ray, or with no motion an overlap test. Kernels load the quads
// whole.
struct alignas(64) Query {
  Vec3f anchor;
  float radius;
  Vec3f offset;  // from the anchor to the origin, which is the lower cap's centre
  float axis;
  Vec3f delta;
  float min_approach;  // contacts that the motion closes on by no more than this (cm) are ignored
  float min_face_z;    // triangles steeper than this are ignored
  float skin;          // the outer part of `radius`, which blocks motion but does not count toward an overlap
  Asker* asker;

  Query() = default;
  THRONG_INLINE Query(const Vec3d& from, Capsule shape, const Vec3f& by, Asker* of)
      : anchor(narrow(anchor_near(from))),
        radius(shape.radius),
        offset(narrow(from - anchor_near(from))),
        axis(shape.axis),
        delta(by),
        min_approach(shape.radius > 0 ? grazing_over(length(by)) : 0),
        min_face_z(0),
        skin(0),
        asker(of) {}

  // A capsule's `min_approach`, for a motion of this length.
  THRONG_INLINE static float grazing_over(float way) { return min(kGrazingSlope * way, kGrazingDepth); }

  [[nodiscard]] THRONG_INLINE Vec3f rough_origin() const { return anchor + offset; }

  [[nodiscard]] THRONG_INLINE Query with_skin(float thickness) const {
    Query padded = *this;
    padded.radius += thickness;
    padded.skin = thickness;
    return padded;
  }

 private:
  // Rounding must not make a surface block motion along it. What these let in adds up to an overlap, and is
  // pushed out, long before it matters.
  static constexpr float kGrazingSlope = 1e-4F;
  static constexpr float kGrazingDepth = 0.002F;
};

// Covers the slack of rays, and the kernels' error along a short sweep (cm).
inline constexpr float kQueryMargin = 0.02F;

// The error grows with the length (cm) of a sweep.
inline float margin_for(float way) { return kQueryMargin + 1e-6F * way; }

// A triangle cannot matter until the shape is this far through its plane. So the edges inside a flat floor or
// wall are never tested once one of its faces is hit, and never give a contact of their own.
inline constexpr float kPlaneSlack = 0.004F;

// Two triangles' contacts this near each other (cm) are one contact, on an edge or corner that they share.
inline constexpr float kSameContact = 0.05F;

// Around a shape that moves from `origin + from` to `origin + to`.
template <class T>
THRONG_INLINE BoxOf<T> swept_box(const Vec3<T>& origin, T radius, T axis, const Vec3<T>& from,
                                 const Vec3<T>& to, T margin) {
  return BoxOf<T>{origin + min(from, to) - Vec3<T>{radius, radius, radius},
                  origin + max(from, to) + Vec3<T>{radius, radius, radius + axis}}
      .padded(margin);
}

inline Box bounds_of(const Query& query) {
  return swept_box(query.rough_origin(), query.radius, query.axis, {}, query.delta,
                   margin_for(length(query.delta)) + kSameContact);
}

// What two rays straight down find. They are asked as one Query with no radius: its origin is the top of the
// first, and its end the bottom of the second.
struct Plumbs {
  static constexpr float kNothing = 1e30F;
  float drop[2];                // cm
  const Triangle* triangle[2];  // null for a miss

  THRONG_INLINE void miss() { *this = {{kNothing, kNothing}, {}}; }
};

struct Hit {
  const Triangle* triangle;  // null for a miss, which sets only this, `t` and `depth`
  float t;                   // the fraction travelled: 1 for a miss, 0 for an overlap
  float depth;               // positive only for an overlap
  Vec3f point;               // the contact, relative to the query's origin
  Vec3f normal;              // from the contact toward the shape's axis; the way out of an overlap
  Vec3f surface;             // the face's normal; at an edge, that of the face most opposed to the motion

  THRONG_INLINE void miss() {
    triangle = nullptr;
    t = 1;
    depth = 0;
  }
  [[nodiscard]] THRONG_INLINE bool blocked() const { return triangle != nullptr; }
  [[nodiscard]] THRONG_INLINE bool overlapping() const { return depth > 0; }
  // The contact is flush with a face, not on an edge or a corner.
  [[nodiscard]] THRONG_INLINE bool on_face() const {
    constexpr float kFlush = 0.99999F;  // cos 0.26 degrees
    return dot(normal, surface) > kFlush;
  }
};

}  // namespace throng::collision
