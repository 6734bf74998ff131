// Sifting lists of nominees, with a character in each lane.
#pragma once

#include <bit>

#include "engine/crowd/kernels/row_lanes.h"
#include "simd/prefetcher.h"

namespace throng::THRONG_ISA {

inline engine::RowSet find_outdated(const engine::Reach& reach, const engine::KeptLists& kept,
                                    std::size_t count) {
  engine::RowSet outdated;
  for (std::size_t first = 0; first < count; first += kLanes)
    outdated.add(first, bits(load(reach.contact + first) > load(kept.contact + first) ||
                             load(reach.sight + first) > load(kept.sight + first)));
  return outdated;
}

// One group's nominees: `[slot * kBlockRows + lane]`.
using Nominees = const std::uint32_t*;

// Which of a run of nominees each lane keeps, as the bits of a whole number.
class Survivors {
 public:
  static constexpr std::size_t kRun = 24;

  THRONG_INLINE void add(Mask passes, Floats bit) { bits_ = bits_ + select(passes, bit, Floats(0)); }

  THRONG_INLINE void write(Nominees run, std::size_t first, engine::NeighbourList& list) {
    const Spilled spilled(bits_);
    bits_ = 0.0F;
    std::uint32_t left[kLanes];
    std::uint32_t anyone = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      anyone |= left[lane] = static_cast<std::uint32_t>(static_cast<std::int32_t>(spilled[lane]));
    if (depth_ > 0) return append(run, left, first, list);
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      list.count[first + lane] = static_cast<std::uint16_t>(std::popcount(left[lane]));
    for (; anyone != 0; ++depth_) {
      anyone = 0;
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        list.places[depth_][first + lane] =
            run[static_cast<std::size_t>(std::countr_zero(left[lane])) % 32 * engine::kBlockRows + lane];
        anyone |= left[lane] &= left[lane] - 1;
      }
    }
  }

 private:
  THRONG_INLINE void append(Nominees run, const std::uint32_t* left, std::size_t first,
                            engine::NeighbourList& list) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for_each_lane(left[lane], [&](std::size_t slot) {
        if (list.count[first + lane] == depth_)
          std::memcpy(list.places[depth_++] + first, run, kLanes * sizeof *run);
        list.places[list.count[first + lane]++][first + lane] = run[slot * engine::kBlockRows + lane];
      });
    }
  }

  Floats bits_ = 0.0F;
  std::size_t depth_ = 0;
};

// A key is a squared distance, tagged with a slot. Slots are in order of id, which so settles ties.
class NearestKeys {
 public:
  THRONG_INLINE NearestKeys() {
    for (Floats& key : keys_) key = engine::Nearest::kNobody;
  }

  THRONG_INLINE void add(Mask exists, Floats distance_squared, std::size_t slot) {
    static_assert(engine::NeighbourList::kMost <= 256);
    const Floats key = select(exists, tagged(distance_squared, static_cast<std::uint8_t>(slot)),
                              Floats(engine::Nearest::kNobody));
#pragma GCC unroll 8
    for (std::size_t k = engine::Nearest::kCount - 1; k > 0; --k)
      keys_[k] = max(keys_[k - 1], min(keys_[k], key));
    keys_[0] = min(keys_[0], key);
  }

  THRONG_INLINE void write(Nominees nominees, std::size_t first, engine::Nearest& nearest) const {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < engine::Nearest::kCount; ++k) {
      store(nearest.distance_squared[k] + first, tagged(keys_[k], 0));
      const Spilled tags(keys_[k]);
      for (std::size_t lane = 0; lane < kLanes && nominees != nullptr; ++lane)
        nearest.places[k][first + lane] =
            nominees[(std::bit_cast<std::uint32_t>(tags[lane]) & 0xFFU) * engine::kBlockRows + lane];
    }
  }

 private:
  Floats keys_[engine::Nearest::kCount];
};

template <bool kRanks, bool kListsAll>
THRONG_INLINE void sift_group(const engine::Outline* outlines, const engine::Reach& reach,
                              const engine::Nominations& nominations, std::size_t first,
                              engine::Neighbours& neighbours, simd::Prefetcher& prefetcher) {
  constexpr std::size_t kRowsAhead = 32;
  const auto outlines_at = [&](const std::uint32_t* places) THRONG_INLINED {
    return load_quad([&](std::size_t lane) THRONG_INLINED { return outlines + places[lane]; });
  };
  const Mask takes_part =
      max(load(reach.contact + first), load(reach.sight + first)) > Floats(engine::kNoReach);
  Floats left = select(takes_part, load_whole(nominations.count + first), Floats(0));
  const Nominees nominees = any(is_on(left)) ? nominations.places + first : nullptr;
  const Floats contact =
      square(max(load(nominations.radii + first) + load(reach.contact + first), Floats(0)));
  const Floats sight = square(max(load(reach.sight + first), Floats(0)));
  const Quad own = outlines_at(reach.place + first);
  Survivors close;
  Survivors seen;
  NearestKeys nearest;
  std::size_t slot = 0;
  do {
    const std::size_t start = slot;
    for (Floats bit(1); slot < start + Survivors::kRun && any(is_on(left)); ++slot) {
      const Quad other = outlines_at(nominees + slot * engine::kBlockRows);
      const Floats distance_squared = length_squared(from_above(other.xyz) - from_above(own.xyz));
      close.add(is_on(left) && distance_squared < contact, bit);
      if (kRanks || kListsAll) {
        const Mask is_seen =
            is_on(left) && distance_squared < sight && other.xyz.z < own.w && own.xyz.z < other.w;
        if (kRanks) nearest.add(is_seen, distance_squared, slot);
        if (kListsAll) seen.add(is_seen, bit);
      }
      simd::prefetch(nominees + slot * engine::kBlockRows +
                     (first + kRowsAhead < engine::kBlockRows ? kRowsAhead : 0));
      prefetcher.advance();
      bit = bit + bit;
      left = left - Floats(1);
    }
    close.write(nominees + start * engine::kBlockRows, first, neighbours.close);
    if (kListsAll) seen.write(nominees + start * engine::kBlockRows, first, neighbours.seen);
  } while (any(is_on(left)));
  if (kRanks) nearest.write(nominees, first, neighbours.nearest);
}

inline void sift_nominees(const engine::Outline* outlines, const engine::Reach& reach,
                          const engine::Nominations& nominations, std::size_t count,
                          engine::Neighbours& neighbours, simd::Prefetcher& prefetcher) {
  for (std::size_t first = 0; first < count; first += kLanes) {
    const bool ranks = any(mask_of(reach.wants_nearest.from(first)));
    const bool lists = any(mask_of(reach.wants_all_seen.from(first)));
    if (ranks && lists) {
      sift_group<true, true>(outlines, reach, nominations, first, neighbours, prefetcher);
    } else if (lists) {
      sift_group<false, true>(outlines, reach, nominations, first, neighbours, prefetcher);
    } else if (ranks) {
      sift_group<true, false>(outlines, reach, nominations, first, neighbours, prefetcher);
    } else {
      sift_group<false, false>(outlines, reach, nominations, first, neighbours, prefetcher);
    }
  }
}

}  // namespace throng::THRONG_ISA
