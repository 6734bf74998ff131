// Finds the free region that begins where a stride ends.
//
// The capsule is imagined at rest on the face below. As it slides over that face, its gap from any plane
// changes linearly. So each nearby triangle is put behind a plane, and the plane says how long the free
// region may be. Any plane with the triangle behind it is a proof, so how it is chosen affects only speed.
#pragma once

#include "collision/kernels/contact.h"
#include "collision/kernels/cull.h"
#include "collision/kernels/flush.h"

namespace throng::THRONG_ISA {

// The face may be this steep, and this far (cm) below the end of the stride.
inline constexpr float kSteepestRegionZ = 0.5F;
inline constexpr float kFarthestRest = 10;

// Well over the kernels' error, which grows with the sizes of the capsule and of both triangles.
inline constexpr float kLeastMargin = 0.004F;
inline constexpr float kMarginPerSize = 1e-6F;

inline constexpr float kNoRegion = -1;
inline constexpr float kAnyLength = 1e9F;

// Around a resting capsule: a query's own margin, and a free region's tolerance on the steepest face.
inline constexpr float kBoxMargin = collision::kQueryMargin + 5 * collision::FreeRegion::kTolerance;

THRONG_INLINE Vec3s facing_up(const Vec3s& normal) { return select(normal.z < Floats(0), -normal, normal); }

// How long a free region is worth looking for. Farther ahead, the walker is likely to have turned.
THRONG_INLINE Floats wanted_length(Floats stride) {
  constexpr float kStrides = 48;
  return min(stride * Floats(kStrides), Floats(collision::FreeRegion::kLongest));
}

// One with a wall has no width, but a capsule in it may be a little to either side, even on the steepest
// face.
struct Breadth {
  float per_length, slack;

  THRONG_INLINE static Breadth in(const collision::Survey& survey) {
    using collision::FreeRegion;
    return survey.walls != nullptr ? Breadth{0, 3 * FreeRegion::kTolerance}
                                   : Breadth{FreeRegion::kWidthPerLength, 0};
  }
};

// A free region of unit length on a plane. It starts at the origin.
struct Rhombus {
  Vec3s along, across;
  Floats slack;

  THRONG_INLINE Rhombus(const Vec3s& heading, const Vec3s& normal, Breadth breadth) : slack(breadth.slack) {
    const Floats per_z = Floats(-1) / normal.z;
    const Vec3s side = Vec3s{-heading.y, heading.x, Floats(0)} * Floats(breadth.per_length);
    along = {heading.x, heading.y, (normal.x * heading.x + normal.y * heading.y) * per_z};
    across = {side.x, side.y, (normal.x * side.x + normal.y * side.y) * per_z};
  }

  // The length at which it uses up the `gap` from a plane that faces `away`. Negative if there is no gap.
  [[nodiscard]] THRONG_INLINE Floats length_within(const Vec3s& away, Floats gap) const {
    constexpr float kSlowest = 1e-6F;
    const Floats ahead = -dot(away, along);
    const Floats aside = abs(dot(away, across));
    const Floats spare = gap - slack - (abs(ahead) + aside) * Floats(2 * collision::FreeRegion::kTolerance);
    return spare / max(max(ahead, (ahead + aside) * Floats(0.5F)), Floats(kSlowest));
  }
};

THRONG_INLINE Floats length_between(const Rhombus& rhombus, const Vec3s& below, const Vec3s& above) {
  const auto along_axis = [&](const Vec3s& axis, Floats low, Floats high) THRONG_INLINED {
    return min(rhombus.length_within(axis, low), rhombus.length_within(-axis, high));
  };
  return min(
      min(along_axis({1.0F, 0.0F, 0.0F}, below.x, above.x), along_axis({0.0F, 1.0F, 0.0F}, below.y, above.y)),
      along_axis({0.0F, 0.0F, 1.0F}, below.z, above.z));
}

// Negative if the triangle may touch the stride or the resting capsule.
THRONG_INLINE Floats length_clear_of(const PairLanes& pair, const Vec3s& floor, Floats drop,
                                     Breadth breadth) {
  const Floats margin = pair.min_approach + size_of(pair.b - pair.a) * Floats(kMarginPerSize);
  const Rhombus rhombus(unit(flat(pair.delta)), floor, breadth);
  const Vec3s corners[] = {pair.a - pair.origin, pair.b - pair.origin, pair.c - pair.origin};
  const auto behind = [&](const Vec3s& away) THRONG_INLINED {
    return -max(dot(away, corners[0]), max(dot(away, corners[1]), dot(away, corners[2])));
  };
  const auto stride_gap = [&](const Vec3s& away, Floats gap) THRONG_INLINED {
    return gap + max(away.z, Floats(0)) * drop - max(dot(away, pair.delta), Floats(0));
  };

  // Its own plane, and the plane through its nearest edge.
  const NearestToPlane own = nearest_to_plane(pair);
  const Floats own_gap = -own.depth - margin;
  const Vec3s nearest = nearest_on_edges(pair);
  const Vec3s away = unit(to_axis(nearest, pair.axis));
  const Floats edge_gap = behind(away) + min(away.z, Floats(0)) * pair.axis - pair.radius - margin;
  const Floats apart = max(rhombus.length_within(own.normal, own_gap), rhombus.length_within(away, edge_gap));

  // A triangle that barely rises over the floor's plane, as a neighbour does, is missed by the round bottom
  // once it is a little to one side.
  constexpr float kHighestRise = 1.0F / 64;
  const Floats rise = pair.radius + margin - behind(floor);
  const Vec3s level = flat(reject(-nearest, floor));
  const Vec3s aside = unit(Vec3s{level.x * floor.z, level.y * floor.z, -dot(level, floor)});
  const Floats side_gap = behind(aside) - sqrt(Floats(2) * pair.radius * max(rise, Floats(0))) - margin;
  const Floats beside = select(rise < pair.radius * Floats(kHighestRise),
                               rhombus.length_within(aside, side_gap), Floats(kNoRegion));

  const Floats stride_room =
      max(max(stride_gap(own.normal, own_gap), stride_gap(away, edge_gap)), stride_gap(floor, -rise));
  return select(stride_room > Floats(0), max(apart, beside), Floats(kNoRegion));
}

// Well over a ray's slack and error (cm).
inline constexpr float kRayMargin = 0.1F;

// The triangle is under the floor, or seen from above is clear of the capsule.
THRONG_INLINE Floats length_bare_of(const PairLanes& pair, const Vec3s& floor, Breadth breadth) {
  const Vec3s corners[] = {pair.a - pair.origin, pair.b - pair.origin, pair.c - pair.origin};
  const auto gap = [&](const Vec3s& away) THRONG_INLINED {
    return -max(dot(away, corners[0]), max(dot(away, corners[1]), dot(away, corners[2]))) - pair.radius -
           Floats(kRayMargin);
  };
  const Vec3s aside = unit(flat(-nearest_on_edges(pair)));
  return select(gap(floor) > Floats(0), Floats(kAnyLength),
                Rhombus(unit(flat(pair.delta)), floor, breadth).length_within(aside, gap(aside)));
}

// Where the face is likely to be touched: under the end of the stride, or a little uphill of that.
inline void look_down(const collision::Query* strides, collision::Run& run) {
  for (std::size_t first = 0; first < run.count; first += kLanes) {
    const auto& [anchor, offset, delta] = load_quads<3>(RunLanes(strides, run, first)).at;
    const Vec3s end = anchor.xyz + offset.xyz + delta.xyz;
    const Floats aside = anchor.w * Floats(0.6F);
    const Boxes reach = load_boxes(run.reaches, first);
    store_boxes(run.boxes, first,
                {max(end - Vec3s{aside, aside, anchor.w + Floats(kFarthestRest)}, reach.low),
                 min(end + Vec3s{aside, aside, -aside}, reach.high)});
    store_outline(run, first, 0.0F, 0.0F, {0.0F, 0.0F, 0.0F});
  }
}

// Puts each capsule on its face, and keeps the free region inside that face and inside the cell.
THRONG_INLINE void rest_on_faces(const collision::Query* strides, collision::Run& run,
                                 collision::Survey& survey, std::size_t first) {
  constexpr float kLeastInset = 0.02F;
  constexpr float kLongestFace = 2e4F;
  const auto& [anchor, offset, delta] = load_quads<3>(RunLanes(strides, run, first)).at;
  const auto& [face_anchor, a, b, c] =
      load_quads<4>([&](std::size_t lane) THRONG_INLINED { return survey.faces[first + lane]; }).at;
  const Vec3s wound{face_anchor.w, a.w, b.w};
  const Vec3s normal = facing_up(wound);
  const Floats drop = load(survey.drops + first);
  const Floats radius = anchor.w;
  const Floats top = offset.w + drop;
  const Vec3s rest = offset.xyz + delta.xyz - Vec3s{Floats(0), Floats(0), drop};
  const Vec3s local = (anchor.xyz - face_anchor.xyz) + rest;
  const Floats stride = length(flat(delta.xyz));
  const Vec3s heading = unit(flat(delta.xyz));
  const Breadth breadth = Breadth::in(survey);
  const Rhombus rhombus(heading, normal, breadth);
  const Floats size = size_of(b.xyz - a.xyz);

  Floats limit = wanted_length(stride);
  const Vec3s corners[] = {a.xyz, b.xyz, c.xyz, a.xyz};
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3s inward = unit(cross(wound, corners[i + 1] - corners[i]));
    limit = min(limit, rhombus.length_within(inward, dot(inward, local - corners[i]) - Floats(kLeastInset)));
  }
  const Boxes reach = load_boxes(run.reaches, first);
  const Vec3s zero{0.0F, 0.0F, 0.0F};
  Boxes body = collision::swept_box<Floats>(anchor.xyz + rest, radius, top, zero, zero, Floats(kBoxMargin));
  if (survey.seeks_bare) {
    body.low.z = body.low.z - radius * ((Floats(1) + length(flat(normal))) / normal.z - Floats(1)) -
                 Floats(2 * kRayMargin);
    Floats bare = limit;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3s inward = unit(cross(Vec3s{Floats(0), Floats(0), wound.z}, corners[i + 1] - corners[i]));
      bare = min(
          bare, rhombus.length_within(inward, dot(inward, local - corners[i]) - radius - Floats(kRayMargin)));
    }
    store(survey.bare_lengths + first, bare);
  }
  limit = min(limit, length_between(rhombus, body.low - reach.low, reach.high - body.high));

  const Floats least_gap = drop * normal.z - max(dot(normal, delta.xyz), Floats(0));
  const Mask is_sound = drop < Floats(kFarthestRest) && size < Floats(kLongestFace) &&
                        stride > Floats(kTiny) && least_gap > Floats(collision::FreeRegion::kLeastGap) &&
                        limit >= Floats(0);
  store(survey.lengths + first, select(is_sound, limit, Floats(kNoRegion)));

  // The box holds the stride too. Without a face it is turned inside out, and meets next to nothing.
  const Vec3s tip = rhombus.along * limit;
  const Vec3s middle = tip * Floats(0.5F);
  const Vec3s spread = magnitudes(rhombus.across) * (limit * Floats(0.5F));
  const Vec3s low = body.low + min(min(min(zero, -delta.xyz), tip), middle - spread);
  const Vec3s high = body.high + max(max(max(zero, -delta.xyz), tip), middle + spread);
  store_boxes(run.boxes, first,
              {select(is_sound, max(low, reach.low), reach.high),
               select(is_sound, min(high, reach.high), reach.low)});
  store_outline(run, first, survey.seeks_bare ? Floats(0) : radius,
                limit * Floats(breadth.per_length / 2) + Floats(breadth.slack) +
                    (survey.seeks_bare ? radius : Floats(0)),
                tip + delta.xyz);

  const Floats margin = Floats(kLeastMargin) + (size + radius + Floats(10) * top) * Floats(kMarginPerSize);
  store_record(survey.stances + first, {{anchor, {rest, top}, {delta.xyz, margin}, {normal, drop}}});
  store_record(survey.drafts + first, {{{face_anchor.xyz, normal.x},
                                        {a.xyz, normal.y},
                                        {local, normal.z},
                                        {{heading.x, heading.y, top}, Floats(0)}}});
}

inline void find_faces(const collision::Query* strides, collision::Run& run, const collision::Pairs& pairs,
                       collision::Survey& survey) {
  static constexpr collision::Triangle kNoFace{{}, 0, {}, 0, {}, 1, {}, 0};
  for (float& drop : survey.drops) drop = kFarthestRest;
  for (const collision::Triangle*& face : survey.faces) face = &kNoFace;
  for_each_group(pairs, [&](InRow group, std::uint32_t lanes) THRONG_INLINED {
    prefetch_triangles(pairs, group);
    const PairLanes pair = load_pairs(strides, pairs, group);
    const Vec3s normal = facing_up(pair.normal);
    const Vec3s end = pair.origin + pair.delta;
    const Floats drop = (dot(normal, end - pair.a) - pair.radius) / max(normal.z, Floats(kTiny));
    const Mask is_below = normal.z >= Floats(kSteepestRegionZ) && drop > Floats(0) &&
                          is_over_face(pair, {end.x, end.y, end.z - drop});
    const Spilled drops(drop);
    for_each_lane(lanes & bits(is_below), [&](std::size_t lane) {
      const std::size_t i = pairs.query[group[lane]];
      if (drops[lane] >= survey.drops[i]) return;
      survey.drops[i] = drops[lane];
      survey.faces[i] = pairs.triangle[group[lane]];
    });
  });
  for (std::size_t first = 0; first < run.count; first += kLanes) rest_on_faces(strides, run, survey, first);
}

// The pairs of a stride and its own face are dropped first.
inline std::uint64_t fit_regions(const collision::Run& run, const collision::Pairs& all,
                                 collision::Survey& survey, collision::FreeRegion* const* regions) {
  collision::Pairs pairs = all;
  pairs.count = 0;
  for (std::size_t pair = 0; pair < all.count; ++pair) {
    const collision::Triangle* triangle = pairs.triangle[pairs.count] = pairs.triangle[pair];
    const std::uint32_t i = pairs.query[pairs.count] = pairs.query[pair];
    simd::prefetch(triangle);
    pairs.count += triangle != survey.faces[i] ? 1 : 0;
  }
  const auto shorten = [&](float* lengths, auto length_of) THRONG_INLINED {
    for_each_group(pairs, [&](InRow group, std::uint32_t /*lanes*/) THRONG_INLINED {
      const Quad floor = load_quad(
          [&](std::size_t lane) THRONG_INLINED { return &survey.stances[pairs.query[group[lane]]].normal; });
      store(pairs.learnt + group.first, length_of(load_pairs(survey.stances, pairs, group), floor, group));
    });
    for (std::size_t pair = 0; pair < pairs.count; ++pair)
      lengths[pairs.query[pair]] = throng::min(pairs.learnt[pair], lengths[pairs.query[pair]]);
  };
  const Breadth breadth = Breadth::in(survey);
  shorten(survey.lengths, [&](const PairLanes& pair, const Quad& floor, InRow group) THRONG_INLINED {
    const Floats clear = length_clear_of(pair, floor.xyz, floor.w, breadth);
    if (survey.walls == nullptr) return clear;
    const PairLanes wall = load_pairs(survey.stances, pairs, group, [&](std::size_t i) THRONG_INLINED {
      return survey.walls[pairs.query[i]];
    });
    return select(is_flush(pair, wall), Floats(kAnyLength), clear);
  });
  if (survey.seeks_bare)
    shorten(survey.bare_lengths, [&](const PairLanes& pair, const Quad& floor, InRow /*group*/)
                                     THRONG_INLINED { return length_bare_of(pair, floor.xyz, breadth); });
  std::uint64_t found = 0;
  for (std::size_t i = 0; i < run.count; ++i) {
    const collision::FreeRegion& draft = survey.drafts[i];
    collision::FreeRegion& region = *regions[i];
    const float half_length = survey.lengths[i] / 2;
    if (half_length < 0) {
      region = {};
      continue;
    }
    region = draft;
    region.half_length = half_length;
    region.centre_x = draft.centre_x + draft.heading.x * half_length;
    region.centre_y = draft.centre_y + draft.heading.y * half_length;
    region.body = survey.faces[i]->body;
    if (survey.walls != nullptr) {
      region.wall = survey.walls[i];
      region.half_length = collision::FreeRegion::kWall - half_length;
    }
    found |= std::uint64_t{1} << i;
  }
  return found;
}

}  // namespace throng::THRONG_ISA
