// From queries to their boxes, and from boxes to pairs.
#pragma once

#include "collision/kernels.h"
#include "simd/lanes.h"

namespace throng::THRONG_ISA {

inline void bound(const collision::Query* queries, std::size_t count, collision::BoxColumns& boxes) {
  for (std::size_t first = 0; first < count; first += kLanes) {
    const auto row = [&](Vec3f collision::Query::*member) __attribute__((always_inline)) {
      return load_row([&](std::size_t lane) __attribute__((always_inline)) {
        return &(queries[first + lane < count ? first + lane : first].*member);
      });
    };
    const auto [anchor, radius] = row(&collision::Query::anchor);
    const auto [offset, axis] = row(&collision::Query::offset);
    const Vec3s delta = row(&collision::Query::delta).xyz;
    const auto [low, high] = collision::swept_box<Floats>(anchor + offset, radius, axis, {0.0F, 0.0F, 0.0F},
                                                          delta, Floats(collision::kQueryMargin));
    const Floats bounds[] = {low.x, low.y, low.z, high.x, high.y, high.z};
    for (std::size_t column = 0; column < 6; ++column) store(boxes.columns[column] + first, bounds[column]);
  }
}

// Writes a few pairs whether or not they are wanted, since a loop over so few would be mispredicted.
THRONG_INLINE collision::Pair* emit_pairs(std::uint32_t lanes, const collision::Triangle* const* triangles,
                                          std::uint32_t query, collision::Pair* pairs) {
  constexpr int kAtOnce = kShortLanes == 1 ? 1 : 4;
  collision::Pair* const end = pairs + __builtin_popcount(lanes);
  for (; pairs < end; pairs += kAtOnce) {
    for (int i = 0; i < kAtOnce; ++i) {
      const collision::Triangle* triangle = triangles[lanes == 0 ? 0 : __builtin_ctz(lanes)];
      __builtin_prefetch(triangle);
      pairs[i] = {triangle, query, 0};
      lanes &= lanes - 1;
    }
  }
  return end;
}

inline std::size_t cull(const collision::Cell& cell, const collision::Box& box, std::uint32_t query,
                        collision::Pair* pairs) {
  const std::size_t entries = cell.count;
  const std::int16_t* bounds = cell.bounds(0);
  const collision::Triangle* const* triangles = cell.triangles();
  const Vec3<std::int16_t> low = cell.notch_of(box.low);
  const Vec3<std::int16_t> high = cell.notch_of(box.high);
  collision::Pair* end = pairs;
  for (std::size_t i = 0; i < entries; i += kShortLanes) {
    const auto at = [&](std::size_t column) __attribute__((always_inline)) {
      return load(bounds + column * entries + i);
    };
    const Shorts apart = (Shorts(high.x) - at(0)) | (Shorts(high.y) - at(1)) | (Shorts(high.z) - at(2)) |
                         (at(3) - Shorts(low.x)) | (at(4) - Shorts(low.y)) | (at(5) - Shorts(low.z));
    end = emit_pairs(~signs(apart) & first_lanes(entries - i, kShortLanes), triangles + i, query, end);
  }
  return static_cast<std::size_t>(end - pairs);
}

}  // namespace throng::THRONG_ISA
