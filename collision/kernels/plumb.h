// Two rays straight down, against one triangle. Seen from above each is a point, so there is little to test.
#pragma once

#include "collision/kernels/pair_lanes.h"

namespace throng::THRONG_ISA {

// Faces overlap by this (cm), so that a ray cannot slip between two.
inline constexpr float kPlumbSlack = 0.003F;

// How far down a triangle is from a point, or Plumbs::kNothing.
class TriangleFromAbove {
 public:
  THRONG_INLINE explicit TriangleFromAbove(const PairLanes& pair) : pair_(pair) {
    constexpr float kUpright = 0.01F;
    const Floats side = select(pair.normal.z < Floats(0), Floats(-1), Floats(1));
    slope_ = pair.normal * (side / max(abs(pair.normal.z), Floats(kUpright)));
    reach_ = select(abs(pair.normal.z) > Floats(kUpright), -pair.delta.z, Floats(-1));
    edges_[0] = (pair.b - pair.a) * side;
    edges_[1] = (pair.c - pair.b) * side;
    edges_[2] = (pair.a - pair.c) * side;
  }

  [[nodiscard]] THRONG_INLINE Floats drop_from(const Vec3s& top) const {
    const Vec3s a = top - pair_.a;
    const Vec3s b = top - pair_.b;
    const Vec3s c = top - pair_.c;
    const Floats drop = dot(slope_, a);
    // The slack alone would reach far beyond the tip of a sliver.
    const Vec3s beyond = max(min(a, min(b, c)), -max(a, max(b, c)));
    const Floats room = min(min(inset(edges_[0], a), inset(edges_[1], b)),
                            min(inset(edges_[2], c), Floats(2 * kPlumbSlack) - max(beyond.x, beyond.y)));
    return select(min(room, min(drop, reach_ - drop)) >= Floats(0), drop,
                  Floats(collision::Plumbs::kNothing));
  }

 private:
  THRONG_INLINE static Floats inset(const Vec3s& edge, const Vec3s& point) {
    return edge.x * point.y - edge.y * point.x + (abs(edge.x) + abs(edge.y)) * Floats(kPlumbSlack);
  }

  const PairLanes& pair_;
  Vec3s slope_, edges_[3];
  Floats reach_;
};

inline void decide_plumbs(const collision::Query* queries, const collision::Pairs& pairs,
                          collision::Plumbs* plumbs) {
  for_each_group(pairs, [&](InRow group, std::uint32_t /*lanes*/) THRONG_INLINED {
    const PairLanes pair = load_pairs(queries, pairs, group);
    const TriangleFromAbove triangle(pair);
    const Spilled drops[] = {Spilled(triangle.drop_from(pair.origin)),
                             Spilled(triangle.drop_from(pair.origin + flat(pair.delta)))};
    // Which lanes hit cannot be predicted, so all go through the same motions. The padding repeats a
    // pair, to no effect.
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      collision::Plumbs& best = plumbs[pairs.query[group[lane]]];
      for (std::size_t ray = 0; ray < 2; ++ray) {
        const collision::Triangle* const choices[] = {best.triangle[ray], pairs.triangle[group[lane]]};
        best.triangle[ray] = choices[static_cast<std::size_t>(drops[ray][lane] < best.drop[ray])];
        best.drop[ray] = min(drops[ray][lane], best.drop[ray]);
      }
    }
  });
}

}  // namespace throng::THRONG_ISA
