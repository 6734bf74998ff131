// Two rays straight down, against one triangle. Seen from above each is a point, so there is little to test.
#pragma once

#include "collision/kernels/pair_lanes.h"

namespace throng::THRONG_ISA {

// Faces overlap by this (cm), so that a ray cannot slip between two.
inline constexpr float kPlumbSlack = 0.003F;

THRONG_INLINE Mask is_inside_edge(const Vec3s& from, const Vec3s& to, const Vec3s& point, Floats side) {
  const Vec3s edge = to - from;
  const Floats inset = (edge.x * (point.y - from.y) - edge.y * (point.x - from.x)) * side;
  return inset >= (abs(edge.x) + abs(edge.y)) * Floats(-kPlumbSlack);
}

// The slack would otherwise reach far beyond the tip of a sliver.
THRONG_INLINE Mask is_in_bounds(const PairLanes& pair, const Vec3s& point) {
  const Vec3s beyond =
      max(min(pair.a, min(pair.b, pair.c)) - point, point - max(pair.a, max(pair.b, pair.c)));
  return largest_of(beyond) <= Floats(2 * kPlumbSlack);
}

inline void decide_plumbs(const collision::Query* queries, const collision::PairLists& lists,
                          collision::Plumbs* plumbs) {
  constexpr float kUpright = 0.01F;
  for_each_group(
      lists.pairs,
      lists.count, [&](const collision::Pair* group, std::uint32_t lanes) __attribute__((always_inline)) {
        const PairLanes pair = load_pairs(queries, group);
        const Floats side = select(pair.normal.z < Floats(0), Floats(-1), Floats(1));
        const Vec3s normal = pair.normal * side;
        const Floats per_z = Floats(1) / max(normal.z, Floats(kUpright));
        const Spilled3 normals(normal);
        for (std::size_t ray = 0; ray < 2; ++ray) {
          const Vec3s top = ray == 0 ? pair.origin : pair.origin + flat(pair.delta);
          const Floats drop = dot(normal, top - pair.a) * per_z;
          const Mask meets =
              normal.z > Floats(kUpright) && drop >= Floats(0) && drop <= -pair.delta.z &&
              is_inside_edge(pair.a, pair.b, top, side) && is_inside_edge(pair.b, pair.c, top, side) &&
              is_inside_edge(pair.c, pair.a, top, side) && is_in_bounds(pair, {top.x, top.y, pair.a.z});
          const Spilled drops(drop);
          for_each_lane(
              lanes & bits(meets), [&](std::size_t lane) __attribute__((always_inline)) {
                collision::Plumbs& best = plumbs[group[lane].query];
                if (drops[lane] >= best.drop[ray]) return;
                best.drop[ray] = drops[lane];
                best.normal[ray] = normals[lane];
              });
        }
      });
}

}  // namespace throng::THRONG_ISA
