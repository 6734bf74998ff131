// From queries to their boxes, and from boxes to pairs.
#pragma once

#include "collision/kernels.h"
#include "simd/quads.h"

namespace throng::THRONG_ISA {

using Boxes = collision::BoxOf<Floats>;

THRONG_INLINE Boxes load_boxes(const collision::Run::Boxes& columns, std::size_t first) {
  return {{load(columns[0] + first), load(columns[1] + first), load(columns[2] + first)},
          {load(columns[3] + first), load(columns[4] + first), load(columns[5] + first)}};
}

THRONG_INLINE void store_boxes(collision::Run::Boxes& columns, std::size_t first, const Boxes& boxes) {
  const Floats bounds[] = {boxes.low.x, boxes.low.y, boxes.low.z, boxes.high.x, boxes.high.y, boxes.high.z};
#pragma GCC unroll 6
  for (std::size_t column = 0; column < 6; ++column) store(columns[column] + first, bounds[column]);
}

// A lane's worth of a run's queries. Lanes past its end repeat the last.
class RunLanes {
 public:
  THRONG_INLINE RunLanes(const collision::Query* queries, const collision::Run& run, std::size_t first)
      : queries_(queries + run.first + first), last_(run.count - first - 1) {}

  THRONG_INLINE const collision::Query* operator()(std::size_t lane) const {
    return queries_ + (lane < last_ ? lane : last_);
  }

 private:
  const collision::Query* queries_;
  std::size_t last_;
};

inline std::uint64_t bound(const collision::Query* queries, collision::Run& run) {
  std::uint64_t unserved = 0;
  for (std::size_t i = 0; i < run.count; ++i) {
    const collision::Asker& asker = *queries[run.first + i].asker;
    run.cells[i] = asker.recent;
    __builtin_prefetch(asker.recent);
    unserved |= std::uint64_t{(asker.filter.ignored_layers | asker.filter.bodies) != 0} << i;
  }
  for (std::size_t i = 0; i < simd::kMaxLanes; ++i) run.cells[run.count + i] = &collision::kNoCell;

  for (std::size_t first = 0; first < run.count; first += kLanes) {
    const auto& [anchor, offset, delta] = load_quads<3>(RunLanes(queries, run, first)).at;
    const Boxes box =
        collision::swept_box<Floats>(anchor.xyz + offset.xyz, anchor.w, offset.w, {0.0F, 0.0F, 0.0F},
                                     delta.xyz, Floats(collision::kQueryMargin));
    const auto& [front, back] = load_quads<2>([&](std::size_t lane) __attribute__((always_inline)) {
                                  return run.cells[first + lane];
                                }).at;
    const Boxes reach{front.xyz, {front.w, back.xyz.x, back.xyz.y}};
    store_boxes(run.boxes, first, box);
    store_boxes(run.reaches, first, reach);

    const Mask served = largest_of(max(reach.low - box.low, box.high - reach.high)) <= Floats(0) &&
                        length_squared(delta.xyz) <= Floats(square(collision::kLongestInCell));
    unserved |= std::uint64_t{~bits(served) & first_lanes(run.count - first)} << first;
  }
  return unserved;
}

// As Cell::notch_of.
inline void notch(collision::Run& run) {
  for (std::size_t first = 0; first < run.count; first += kLanes) {
#pragma GCC unroll 6
    for (std::size_t column = 0; column < 6; ++column) {
      const Floats inside = load(run.boxes[column] + first) - load(run.reaches[column % 3] + first);
      const Spilled notches(clamp(inside, Floats(0), Floats(collision::Cell::kLargestReach)) *
                            Floats(collision::Cell::kNotchesPerCm));
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        run.notches[column][first + lane] =
            static_cast<std::int16_t>(static_cast<std::int32_t>(notches[lane]));
    }
  }
}

// Writes a few whether or not they are wanted, since a loop over so few would be mispredicted.
THRONG_INLINE void copy_chosen(std::uint32_t chosen, const collision::Triangle* const* from,
                               const collision::Triangle** to) {
#ifdef THRONG_HAS_COMPRESS
#pragma GCC unroll 4
  for (std::size_t first = 0; first < kShortLanes; first += 8) {
    const auto byte = static_cast<std::uint8_t>(chosen >> first);
    native::compress_pointers(static_cast<void*>(to), static_cast<const void*>(from + first), byte);
    to += __builtin_popcount(byte);
  }
#else
  constexpr int kAtOnce = kShortLanes == 1 ? 1 : 4;
  for (; chosen != 0; to += kAtOnce) {
#pragma GCC unroll 4
    for (int i = 0; i < kAtOnce; ++i) {
      to[i] = from[static_cast<std::size_t>(__builtin_ctz(chosen | 1U << kShortLanes)) % kShortLanes];
      chosen &= chosen - 1;
    }
  }
#endif
}

inline std::size_t cull(const collision::Run& run, std::size_t from, std::size_t to,
                        collision::Pairs& pairs) {
  const collision::Pairs lists = pairs;
  std::size_t count = lists.count;
  for (; from < to; ++from) {
    const collision::Cell& cell = *run.cells[from];
    const std::size_t entries = cell.count;
    if (count + entries > lists.capacity) break;

    const auto own = [&](std::size_t column) __attribute__((always_inline)) {
      return Shorts(run.notches[column][from]);
    };
    const Vec3<Shorts> low{own(0), own(1), own(2)};
    const Vec3<Shorts> high{own(3), own(4), own(5)};
    const std::int16_t* bounds = cell.bounds(0);
    const collision::Triangle* const* triangles = cell.triangles();
    const auto query = static_cast<std::uint32_t>(run.first + from);
    for (std::size_t i = 0; i < entries; i += kShortLanes) {
      const auto at = [&](std::size_t column) __attribute__((always_inline)) {
        return load(bounds + column * entries + i);
      };
      const Shorts apart = (high.x - at(0)) | (high.y - at(1)) | (high.z - at(2)) | (at(3) - low.x) |
                           (at(4) - low.y) | (at(5) - low.z);
      const std::uint32_t near = ~signs(apart) & first_lanes(entries - i, kShortLanes);
      copy_chosen(near, triangles + i, lists.triangle + count);
      for (std::size_t lane = 0; lane < kShortLanes; ++lane) lists.query[count + lane] = query;
      count += static_cast<std::size_t>(__builtin_popcount(near));
    }
  }
  pairs.count = count;
  return from;
}

}  // namespace throng::THRONG_ISA
