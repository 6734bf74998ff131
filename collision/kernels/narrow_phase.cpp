// The stages that take pairs to hits. Each compacts the few pairs that need more work, so that the costlier
// stage after it runs with full lanes. Whatever depends on order is done a pair at a time, in the same order
// at any width.
#include "collision/kernels.h"
#include "collision/kernels/contact.h"
#include "collision/kernels/cull.h"
#include "collision/kernels/edges.h"
#include "collision/kernels/face.h"
#include "collision/kernels/plumb.h"
#include "collision/kernels/survey.h"

namespace throng::THRONG_ISA {
namespace {

using collision::Doubt;
using collision::Hit;
using collision::kPlaneSlack;
using collision::kSameContact;
using collision::Pairs;
using collision::Query;

struct Stages {
  const Query* queries;
  Hit* hits;
  Doubt* doubts;
  Pairs pairs;
  std::uint32_t *sphere_edges_end, *capsule_edges_end, *contacts_end;

  void add_contact(std::size_t pair, float t) {
    pairs.learnt[pair] = t;
    *contacts_end++ = static_cast<std::uint32_t>(pair);
  }
};

bool passes_filter(const Query& query, const collision::Triangle& triangle) {
  return abs(triangle.normal_z) >= query.min_face_z;
}

bool is_overlap(float depth, const Query& query) { return depth - query.skin > collision::kOverlapDepth; }

bool comes_first(float t, const Vec3f& normal, const Hit& best, const Vec3f& delta) {
  return !best.blocked() || t < best.t || (t == best.t && dot(normal, delta) < dot(best.normal, delta));
}

THRONG_INLINE void test_faces(Stages& stages, InRow group, std::uint32_t lanes) {
  const Pairs& pairs = stages.pairs;
  prefetch_triangles(pairs, group);
  const PairLanes pair = load_pairs(stages.queries, pairs, group);
  const NearestToPlane plane = nearest_to_plane(pair);
  const Floats approach = -dot(plane.normal, pair.delta);
  const Floats deepest = plane.depth + max(approach, Floats(0));
  lanes &= bits(deepest >= Floats(0));
  if (lanes == 0) return;

  const PlaneTouch touch(pair, plane, approach);
  const std::uint32_t over_face = lanes & bits(is_over_face(pair, pair.origin + touch.on_axis));
  const std::uint32_t needs_edges =
      lanes & ~over_face & bits(deepest > Floats(kPlaneSlack) && pair.radius > Floats(0));
  // Only the lower cap can meet what stays below its centre.
  const Floats highest = max(pair.a.z, max(pair.b.z, pair.c.z)) - min(pair.delta.z, Floats(0));
  const std::uint32_t spheres = bits(pair.axis == Floats(0) || highest < pair.origin.z - Floats(1));
  store(pairs.learnt + group.first,
        (Floats(kPlaneSlack) - plane.depth) * touch.per_depth);  // when edges matter
  stages.sphere_edges_end = append_lanes(stages.sphere_edges_end, group.first, needs_edges & spheres);
  stages.capsule_edges_end = append_lanes(stages.capsule_edges_end, group.first, needs_edges & ~spheres);

  const Spilled times(touch.t);
  const Spilled3 normals(plane.normal);
  const Spilled depths(plane.depth);
  const Spilled3 points(touch.on_plane);
  const std::uint32_t closes = bits(approach > pair.min_approach);
  for_each_lane(over_face, [&](std::size_t lane) {
    const collision::Triangle* triangle = pairs.triangle[group[lane]];
    const Query& query = stages.queries[pairs.query[group[lane]]];
    Hit& best = stages.hits[pairs.query[group[lane]]];
    if (is_overlap(depths[lane], query)) {
      stages.add_contact(group[lane], 0);
    } else if ((closes >> lane & 1U) != 0 && passes_filter(query, *triangle) &&
               comes_first(times[lane], normals[lane], best, query.delta)) {
      best = {triangle, times[lane], 0, points[lane], normals[lane], normals[lane]};
    }
  });
}

// An edge counts only if it matters before the first face is hit. If that face is beyond the horizon, an
// earlier one may have been left out.
bool is_before_horizon(Doubt& doubt, float face_t, float matters_t, float touch_t) {
  if (face_t <= doubt.horizon) doubt.horizon = 1;
  if (touch_t > doubt.horizon) return false;
  doubt.of_any_hit = doubt.of_any_hit || matters_t >= doubt.horizon;
  return true;
}

template <class MeetEdges>
void test_edges(Stages& stages, std::uint32_t* list, const std::uint32_t* end, MeetEdges meet_edges) {
  const Pairs& pairs = stages.pairs;
  const auto best_time = [&](std::size_t pair) { return stages.hits[pairs.query[pair]].t; };
  std::uint32_t* kept = list;
  for (const std::uint32_t* next = list; next != end; ++next) {
    const std::uint32_t pair = *next;
    *kept = pair;
    kept += pairs.learnt[pair] < best_time(pair) ? 1 : 0;
  }
  for_each_group(list, kept, [&](OnList group, std::uint32_t lanes) {
    const Floats t = meet_edges(load_pairs(stages.queries, pairs, group));
    const Spilled times(t);
    for_each_lane(lanes & bits(t <= Floats(1)), [&](std::size_t lane) {
      const std::uint32_t pair = group[lane];
      if (times[lane] <= best_time(pair) &&
          (stages.doubts == nullptr || is_before_horizon(stages.doubts[pairs.query[pair]], best_time(pair),
                                                         pairs.learnt[pair], times[lane])))
        stages.add_contact(pair, times[lane]);
    });
  });
}

// An overlap that the motion does not lead out of beats any touch: the most opposed first, then the deepest.
void offer_overlap(const Hit& overlap, const Query& query, Hit& best) {
  const float leaving = dot(overlap.normal, query.delta);
  if (leaving > 0) return;
  if (best.overlapping()) {
    const float best_leaving = dot(best.normal, query.delta);
    if (leaving > best_leaving || (leaving == best_leaving && overlap.depth <= best.depth)) return;
  }
  best = overlap;
}

// The capsule's straight side touches along a line, on which the height of a contact means nothing.
bool is_same_contact(const Hit& one, const Hit& other) {
  constexpr float kLevel = 1e-3F;
  const Vec3f apart = one.point - other.point;
  const bool on_side = abs(one.normal.z) < kLevel && abs(other.normal.z) < kLevel;
  return length_squared(on_side ? flat(apart) : apart) < square(kSameContact);
}

// Whether a touch could be one contact with a triangle beyond the horizon. It cannot if by then the shape has
// passed all the points near it, which its round surface does only if it comes squarely enough.
bool is_near_horizon(const Hit& touch, const Query& query, float horizon) {
  constexpr float kDepth = 2.4F * kSameContact;
  constexpr float kLeastRoundness = 6 * kSameContact;
  const float approach = -dot(touch.normal, query.delta);
  return (horizon - touch.t) * approach < kDepth ||
         query.radius * square(approach) < kLeastRoundness * length_squared(query.delta);
}

void offer_touch(Hit touch, const Query& query, Hit& best, Doubt* doubt) {
  if (best.overlapping() || -dot(touch.normal, query.delta) <= query.min_approach) return;
  const bool is_same = best.blocked() && is_same_contact(touch, best);
  if (is_same) {
    const bool more_opposed = dot(touch.surface, query.delta) < dot(best.surface, query.delta);
    Hit& less = more_opposed ? best : touch;
    const Hit& more = more_opposed ? touch : best;
    less.surface = more.surface;
    less.triangle = more.triangle;
  }
  const bool is_first = comes_first(touch.t, touch.normal, best, query.delta);
  if (doubt != nullptr && (is_same || is_first))
    doubt->of_this_hit = (is_same && doubt->of_this_hit) || is_near_horizon(touch, query, doubt->horizon);
  if (is_first) best = touch;
}

void test_contacts(Stages& stages, OnList group, std::uint32_t lanes) {
  const Pairs& pairs = stages.pairs;
  float times[kLanes];
  for (std::size_t lane = 0; lane < kLanes; ++lane) times[lane] = pairs.learnt[group[lane]];
  PairLanes pair = load_pairs(stages.queries, pairs, group);
  const Vec3s travelled = pair.delta * load(times);
  pair.origin += travelled;
  const Contact contact = closest_contact(pair);

  const Spilled depths(contact.depth);
  const Spilled3 points(contact.point + travelled);
  const Spilled3 normals(contact.normal);
  const Spilled3 surfaces(contact.surface);
  for_each_lane(lanes, [&](std::size_t lane) {
    const collision::Triangle* triangle = pairs.triangle[group[lane]];
    const Query& query = stages.queries[pairs.query[group[lane]]];
    if (!passes_filter(query, *triangle)) return;
    const bool overlaps = times[lane] == 0 && is_overlap(depths[lane], query);
    const Hit hit{triangle,     times[lane],   overlaps ? depths[lane] - query.skin : 0,
                  points[lane], normals[lane], surfaces[lane]};
    Hit& best = stages.hits[pairs.query[group[lane]]];
    if (overlaps) {
      offer_overlap(hit, query, best);
    } else {
      offer_touch(hit, query, best,
                  stages.doubts == nullptr ? nullptr : stages.doubts + pairs.query[group[lane]]);
    }
  });
}

void decide(const Query* queries, const Pairs& pairs, Hit* hits, Doubt* doubts) {
  Stages stages{queries, hits, doubts, pairs, pairs.sphere_edges, pairs.capsule_edges, pairs.contacts};
  for_each_group(pairs, [&](InRow group, std::uint32_t lanes) { test_faces(stages, group, lanes); });
  test_edges(stages, pairs.sphere_edges, stages.sphere_edges_end,
             [](const PairLanes& pair) { return sphere_meets_edges(pair); });
  test_edges(stages, pairs.capsule_edges, stages.capsule_edges_end,
             [](const PairLanes& pair) { return capsule_meets_edges(pair); });
  for_each_group(pairs.contacts, stages.contacts_end,
                 [&](OnList group, std::uint32_t lanes) { test_contacts(stages, group, lanes); });
}

}  // namespace

extern const collision::Kernels kCollisionKernels{bound,         notch,     cull,       decide,
                                                  decide_plumbs, look_down, find_faces, fit_regions};

}  // namespace throng::THRONG_ISA
