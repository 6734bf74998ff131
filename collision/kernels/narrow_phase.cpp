// The stages that take pairs to hits. Each compacts the few pairs that need more work, so that the costlier
// stage after it runs with full lanes. Whatever depends on order is done a pair at a time, in the same order
// at any width.
#include "collision/kernels.h"
#include "collision/kernels/contact.h"
#include "collision/kernels/cull.h"
#include "collision/kernels/edges.h"
#include "collision/kernels/face.h"
#include "collision/kernels/plumb.h"

namespace throng::THRONG_ISA {
namespace {

using collision::Hit;
using collision::Pair;
using collision::Query;

// A triangle cannot matter until the shape is this far through its plane. So the edges inside a flat floor or
// wall are never tested once one of its faces is hit, and never give a contact of their own.
constexpr float kPlaneSlack = 0.004F;

// Two triangles' contacts this near each other are one contact, on an edge or corner that they share.
constexpr float kSameContact = 0.05F;

struct PairList {
  Pair* pairs;
  std::size_t count = 0;

  void add(const Pair& pair, float t) { pairs[count++] = {pair.triangle, pair.query, t}; }
};

struct Stages {
  const Query* queries;
  Hit* hits;
  PairList sphere_edges, capsule_edges, contacts;
};

bool passes_filter(const Query& query, const Pair& pair) {
  return abs(pair.triangle->normal_z) >= query.min_face_z;
}

bool is_overlap(float depth, const Query& query) { return depth - query.skin > collision::kOverlapDepth; }

bool comes_first(float t, const Vec3f& normal, const Hit& best, const Vec3f& delta) {
  return !best.blocked() || t < best.t || (t == best.t && dot(normal, delta) < dot(best.normal, delta));
}

void test_faces(Stages& stages, const Pair* group, std::uint32_t lanes) {
  const PairLanes pair = load_pairs(stages.queries, group);
  const NearestToPlane plane = nearest_to_plane(pair);
  const Floats approach = -dot(plane.normal, pair.delta);
  const Floats deepest = plane.depth + max(approach, Floats(0));
  lanes &= bits(deepest >= Floats(0));
  if (lanes == 0) return;

  const Floats per_depth = Floats(1) / max(approach, Floats(kTiny));
  const Floats t = clamp(-plane.depth * per_depth, Floats(0), Floats(1));
  const Vec3s on_axis = pair.delta * t + Vec3s{Floats(0), Floats(0), plane.height};
  const std::uint32_t over_face = lanes & bits(is_over_face(pair, pair.origin + on_axis));
  const std::uint32_t past_slack = bits(deepest > Floats(kPlaneSlack) && pair.radius > Floats(0));

  const Spilled times(t);
  const Spilled approaches(approach);
  const Spilled3 normals(plane.normal);
  const Spilled depths(plane.depth);
  const Spilled3 points(on_axis - plane.normal * (pair.radius - max(plane.depth, Floats(0))));
  for_each_lane(over_face, [&](std::size_t lane) {
    const Query& query = stages.queries[group[lane].query];
    Hit& best = stages.hits[group[lane].query];
    if (is_overlap(depths[lane], query)) {
      stages.contacts.add(group[lane], 0);
    } else if (approaches[lane] > query.min_approach && passes_filter(query, group[lane]) &&
               comes_first(times[lane], normals[lane], best, query.delta)) {
      best = {group[lane].triangle, times[lane], 0, points[lane], normals[lane], normals[lane]};
    }
  });

  const Spilled matters_from((Floats(kPlaneSlack) - plane.depth) * per_depth);
  const std::uint32_t needs_edges = lanes & past_slack & ~over_face;
  const std::uint32_t spheres = bits(pair.axis == Floats(0));
  for_each_lane(needs_edges & spheres,
                [&](std::size_t lane) { stages.sphere_edges.add(group[lane], matters_from[lane]); });
  for_each_lane(needs_edges & ~spheres,
                [&](std::size_t lane) { stages.capsule_edges.add(group[lane], matters_from[lane]); });
}

template <class MeetEdges>
void test_edges(Stages& stages, const PairList& list, MeetEdges meet_edges) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < list.count; ++i) {
    const Pair pair = list.pairs[i];
    list.pairs[count] = pair;
    count += pair.t < stages.hits[pair.query].t ? 1 : 0;
  }
  for_each_group(list.pairs, count, [&](const Pair* group, std::uint32_t lanes) {
    const Floats t = meet_edges(load_pairs(stages.queries, group));
    const Spilled times(t);
    for_each_lane(lanes & bits(t <= Floats(1)), [&](std::size_t lane) {
      if (times[lane] <= stages.hits[group[lane].query].t) stages.contacts.add(group[lane], times[lane]);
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

void offer_touch(Hit touch, const Query& query, Hit& best) {
  if (best.overlapping() || -dot(touch.normal, query.delta) <= query.min_approach) return;
  if (best.blocked() && length_squared(touch.point - best.point) < square(kSameContact)) {
    const bool more_opposed = dot(touch.surface, query.delta) < dot(best.surface, query.delta);
    Hit& less = more_opposed ? best : touch;
    const Hit& more = more_opposed ? touch : best;
    less.surface = more.surface;
    less.triangle = more.triangle;
  }
  if (comes_first(touch.t, touch.normal, best, query.delta)) best = touch;
}

void test_contacts(Stages& stages, const Pair* group, std::uint32_t lanes) {
  float times[kLanes];
  for (std::size_t lane = 0; lane < kLanes; ++lane) times[lane] = group[lane].t;
  PairLanes pair = load_pairs(stages.queries, group);
  const Vec3s travelled = pair.delta * load(times);
  pair.origin += travelled;
  const Contact contact = closest_contact(pair);

  const Spilled depths(contact.depth);
  const Spilled3 points(contact.point + travelled);
  const Spilled3 normals(contact.normal);
  const Spilled3 surfaces(contact.surface);
  for_each_lane(lanes, [&](std::size_t lane) {
    const Query& query = stages.queries[group[lane].query];
    if (!passes_filter(query, group[lane])) return;
    const bool overlaps = times[lane] == 0 && is_overlap(depths[lane], query);
    const Hit hit{group[lane].triangle, times[lane],   overlaps ? depths[lane] - query.skin : 0,
                  points[lane],         normals[lane], surfaces[lane]};
    Hit& best = stages.hits[group[lane].query];
    if (overlaps) {
      offer_overlap(hit, query, best);
    } else {
      offer_touch(hit, query, best);
    }
  });
}

void decide(const Query* queries, const collision::PairLists& lists, Hit* hits) {
  Stages stages{queries, hits, {lists.sphere_edges}, {lists.capsule_edges}, {lists.contacts}};
  for_each_group(lists.pairs, lists.count,
                 [&](const Pair* group, std::uint32_t lanes) { test_faces(stages, group, lanes); });
  test_edges(stages, stages.sphere_edges, [](const PairLanes& pair) { return sphere_meets_edges(pair); });
  test_edges(stages, stages.capsule_edges, [](const PairLanes& pair) { return capsule_meets_edges(pair); });
  for_each_group(stages.contacts.pairs, stages.contacts.count,
                 [&](const Pair* group, std::uint32_t lanes) { test_contacts(stages, group, lanes); });
}

}  // namespace

extern const collision::Kernels kCollisionKernels{bound, cull, decide, decide_plumbs};

}  // namespace throng::THRONG_ISA
