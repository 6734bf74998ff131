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

THRONG_INLINE void store_outline(collision::Run& run, std::size_t first, Floats radius, Floats spread,
                                 const Vec3s& way) {
  store(run.radius + first, radius);
  store(run.spread + first, spread);
  store(run.way[0] + first, way.x);
  store(run.way[1] + first, way.y);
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
    simd::prefetch(asker.recent);
    unserved |= std::uint64_t{(asker.filter.ignored_layers | asker.filter.bodies) != 0} << i;
  }
  for (std::size_t i = 0; i < simd::kMaxLanes; ++i) run.cells[run.count + i] = &collision::kNoCell;

  for (std::size_t first = 0; first < run.count; first += kLanes) {
    const auto& [anchor, offset, delta] = load_quads<3>(RunLanes(queries, run, first)).at;
    const Boxes box =
        collision::swept_box<Floats>(anchor.xyz + offset.xyz, anchor.w, offset.w, {0.0F, 0.0F, 0.0F},
                                     delta.xyz, Floats(collision::kQueryMargin));
    const auto& [front, back] =
        load_quads<2>([&](std::size_t lane) THRONG_INLINED { return run.cells[first + lane]; }).at;
    const Boxes reach{front.xyz, {front.w, back.xyz.x, back.xyz.y}};
    store_boxes(run.boxes, first, box);
    store_boxes(run.reaches, first, reach);
    store_outline(run, first, anchor.w, 0.0F, delta.xyz);

    const Mask served = largest_of(max(reach.low - box.low, box.high - reach.high)) <= Floats(0) &&
                        length_squared(delta.xyz) <= Floats(square(collision::kLongestInCell));
    unserved |= std::uint64_t{~bits(served) & first_lanes(run.count - first)} << first;
  }
  return unserved;
}

// As Cell::notch_of. Whatever a query without a cell gives is unused, but must fit.
inline void notch(collision::Run& run) {
  using collision::Run;
  constexpr float kPerCm = collision::Cell::kNotchesPerCm;
  constexpr float kLargest = collision::Cell::kLargestReach * kPerCm;
  constexpr float kRoundingOfStrips = 8;      // notches
  constexpr float kLargestMagnified = 18000;  // three squares of it fit a lane
  for (std::size_t first = 0; first < run.count; first += kLanes) {
    const auto put = [&](std::size_t column, Floats value) THRONG_INLINED {
      value = clamp(value, Floats(-kLargest), Floats(kLargest));
      store_shorts(run.notches[column] + first, value);
      return value;
    };
    Floats box[6];
#pragma GCC unroll 6
    for (std::size_t column = 0; column < 6; ++column)
      box[column] = put(
          column, (load(run.boxes[column] + first) - load(run.reaches[column % 3] + first)) * Floats(kPerCm));
    const Floats radius = min(load(run.radius + first) * Floats(kPerCm), Floats(kLargest / 8));
    Floats slack = load(run.spread + first) * Floats(kPerCm) + Floats(kRoundingOfStrips);
#pragma GCC unroll 2
    for (std::size_t axis = 0; axis < 2; ++axis) {
      put(Run::kMiddleX + axis, (box[axis] + box[axis + 3]) * Floats(0.5F));
      const Floats half_way = put(Run::kHalfWayX + axis, load(run.way[axis] + first) * Floats(kPerCm / 2));
      slack = slack + max((box[axis + 3] - box[axis]) * Floats(0.5F) - radius - abs(half_way), Floats(0));
    }
    put(Run::kSlack, slack);
    put(Run::kRounding, radius - Floats(1));
    const Floats magnifier = put(Run::kMagnifier, Floats(kLargestMagnified) / (radius + Floats(5)));
    put(Run::kMostSquare, square((radius + Floats(0.5F)) * magnifier) * Floats(0x1p-15F) + Floats(3));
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
    to += std::popcount(byte);
  }
#else
  constexpr int kAtOnce = kShortLanes == 1 ? 1 : 4;
  do {
#pragma GCC unroll 4
    for (int i = 0; i < kAtOnce; ++i) {
      to[i] = from[static_cast<std::size_t>(std::countr_zero(chosen | 1U << kShortLanes)) % kShortLanes];
      chosen &= chosen - 1;
    }
    to += kAtOnce;
  } while (chosen != 0);
#endif
}

// One query against a register's worth of a cell's entries or groups.
class Sieve {
 public:
  THRONG_INLINE Sieve(const collision::Run& run, std::size_t index)
      : run_(run), index_(index), low_{own(0), own(1), own(2)}, high_{own(3), own(4), own(5)} {}

  // How far each box reaches into the query's, on each axis. `columns` are `stride` apart.
  [[nodiscard]] THRONG_INLINE Vec3<Shorts> overlaps(const std::int16_t* columns, std::size_t stride) const {
    const auto at = [&](std::size_t column) THRONG_INLINED { return load(columns + column * stride); };
    return {lesser(high_.x - at(0), at(3) - low_.x), lesser(high_.y - at(1), at(4) - low_.y),
            lesser(high_.z - at(2), at(5) - low_.z)};
  }

  THRONG_INLINE static std::uint32_t apart(const Vec3<Shorts>& overlaps) {
    return signs(overlaps.x | overlaps.y | overlaps.z);
  }

  // Of entries whose boxes overlap the query's: those that are over a radius from its core.
  [[nodiscard]] THRONG_INLINE std::uint32_t beyond_radius(const Vec3<Shorts>& overlaps,
                                                          const std::int16_t* columns,
                                                          std::size_t stride) const {
    using collision::Cell;
    using collision::Run;
    const auto at = [&](std::size_t column) THRONG_INLINED { return load(columns + column * stride); };
    const auto across = [&](std::size_t column) THRONG_INLINED {
      return scaled(at(Cell::kAcrossX), own(column)) + scaled(at(Cell::kAcrossY), own(column + 1));
    };
    const auto squared = [&](Shorts gap) THRONG_INLINED {
      const Shorts magnified = greater(gap, Shorts(0)) * own(Run::kMagnifier);
      return scaled(magnified, magnified);
    };
    const Shorts rounding = own(Run::kRounding);
    const Shorts middle = across(Run::kMiddleX);
    const Shorts half_way = across(Run::kHalfWayX);
    const Shorts off_strip =
        greater(greater(at(Cell::kStripLow) - middle, middle - at(Cell::kStripHigh)), Shorts(0)) -
        greater(half_way, Shorts(0) - half_way) - own(Run::kSlack);
    const Shorts from_above = greater(squared(rounding - overlaps.x) + squared(rounding - overlaps.y),
                                      squared(lesser(off_strip, rounding + Shorts(5))));
    return signs(own(Run::kMostSquare) - from_above - squared(rounding - overlaps.z));
  }

 private:
  [[nodiscard]] THRONG_INLINE Shorts own(std::size_t column) const {
    return Shorts(run_.notches[column][index_]);
  }

  const collision::Run& run_;
  std::size_t index_;
  Vec3<Shorts> low_, high_;
};

inline std::size_t cull(const collision::Run& run, std::size_t from, std::size_t to,
                        collision::Pairs& pairs) {
  using collision::Cell;
  const collision::Pairs lists = pairs;
  std::size_t count = lists.count;
  for (; from < to; ++from) {
    const Cell& cell = *run.cells[from];
    const std::size_t entries = cell.count;
    if (count + entries > lists.capacity) break;

    const Sieve sieve(run, from);
    const std::int16_t* bounds = cell.bounds(0);
    const auto query = static_cast<std::uint32_t>(run.first + from);
    const auto sift = [&](std::size_t begin, std::size_t end) THRONG_INLINED {
      for (std::size_t i = begin; i < end; i += kShortLanes) {
        const Vec3<Shorts> overlaps = sieve.overlaps(bounds + Cell::kBox * entries + i, entries);
        std::uint32_t near = ~Sieve::apart(overlaps) & first_lanes(entries - i, kShortLanes);
        if (near == 0) continue;
        near &= ~sieve.beyond_radius(overlaps, bounds + i, entries);
        copy_chosen(near, cell.triangles() + i, lists.triangle + count);
        for (std::size_t lane = 0; lane < kShortLanes; ++lane) lists.query[count + lane] = query;
        count += static_cast<std::size_t>(std::popcount(near));
      }
    };
    const std::size_t groups = Cell::groups_of(entries);
    if (groups == 0) sift(0, entries);
    for (std::size_t first = 0; first < groups; first += kShortLanes) {
      const std::uint32_t near = ~Sieve::apart(sieve.overlaps(cell.group_boxes() + first, groups));
      for_each_lane(near & first_lanes(groups - first, kShortLanes), [&](std::size_t lane) THRONG_INLINED {
        const std::size_t begin = (first + lane) * Cell::kGroup;
        sift(begin, begin + Cell::kGroup < entries ? begin + Cell::kGroup : entries);
      });
    }
  }
  pairs.count = count;
  return from;
}

}  // namespace throng::THRONG_ISA
