// Sifting kept lists, with a character in each lane.
#pragma once

#include "engine/crowd/kernels/row_lanes.h"

namespace throng::THRONG_ISA {

inline engine::RowSet find_outdated(const engine::Reach& reach, const engine::KeptLists& kept,
                                    std::size_t count) {
  engine::RowSet outdated;
  for (std::size_t first = 0; first < count; first += kLanes) {
    const Floats contact = load(reach.contact + first);
    const Floats across = max(contact, load(reach.sight + first));
    outdated.add(first, bits(across > Floats(engine::kNoReach) &&
                             (across > load(kept.across + first) || contact > load(kept.up + first))));
  }
  return outdated;
}

// Which of its nominees each lane keeps.
class Survivors {
 public:
  THRONG_INLINE void add(Mask passes, Floats bit) {
    recent_ = recent_ + select(passes, bit, Floats(0));
    count_ = count_ + as_switch(passes);
  }

  // The bits since the last call stand for the slots from `first_slot` on.
  THRONG_INLINE void flush(std::size_t first_slot) {
    const Spilled recent(recent_);
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      slots_[lane] |= static_cast<std::uint64_t>(static_cast<std::int32_t>(recent[lane])) << first_slot;
    recent_ = 0.0F;
  }

  THRONG_INLINE void write(const std::uint32_t* nominees, std::size_t first, engine::NeighbourList& list) {
    store(list.count + first, count_);
    Floats written(0);
    for (std::size_t slot = 0; any(written < count_); ++slot, written = written + Floats(1)) {
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const std::size_t from =
            slots_[lane] == 0 ? 0 : static_cast<std::size_t>(__builtin_ctzll(slots_[lane]));
        list.places[slot][first + lane] = nominees[from * engine::kBlockRows + first + lane];
        slots_[lane] &= slots_[lane] - 1;
      }
    }
  }

 private:
  Floats recent_ = 0.0F, count_ = 0.0F;
  std::uint64_t slots_[kLanes]{};
};

THRONG_INLINE Vec2s axes_at(const Vec2<float>* axes, const std::uint32_t* places) {
  return from_above(
      load_quad([&](std::size_t lane) __attribute__((always_inline)) { return axes + places[lane]; }).xyz);
}

// It looks from above, at rough positions, which take a tenth of the memory of rows.
template <bool kAnyoneSees>
THRONG_INLINE void sift_group(const Vec2<float>* axes, const engine::Reach& reach,
                              const engine::KeptLists& kept, Floats nominated, const std::uint32_t* nominees,
                              std::size_t first, engine::Neighbours& neighbours) {
  constexpr std::size_t kExactBits = 24;
  const Floats radii = load(kept.radii + first);
  const Floats contact = square(max(radii + load(reach.contact + first), Floats(0)));
  const Floats sight = square(max(radii + load(reach.sight + first), Floats(0)));
  const Vec2s own = axes_at(axes, reach.place + first);
  Survivors close;
  Survivors seen;
  for (std::size_t slot = 0; any(is_on(nominated));) {
    const std::size_t first_slot = slot;
    for (Floats bit(1); slot < first_slot + kExactBits && any(is_on(nominated)); ++slot) {
      const Floats distance_squared =
          length_squared(axes_at(axes, nominees + slot * engine::kBlockRows + first) - own);
      close.add(is_on(nominated) && distance_squared < contact, bit);
      if (kAnyoneSees) seen.add(is_on(nominated) && distance_squared < sight, bit);
      bit = bit + bit;
      nominated = nominated - Floats(1);
    }
    close.flush(first_slot);
    if (kAnyoneSees) seen.flush(first_slot);
  }
  close.write(nominees, first, neighbours.close);
  seen.write(nominees, first, neighbours.seen);
}

inline void sift_nominees(const Vec2<float>* axes, const engine::Reach& reach, const engine::KeptLists& kept,
                          const std::uint32_t* nominees, std::size_t count, engine::Neighbours& neighbours) {
  for (std::size_t first = 0; first < count; first += kLanes) {
    const Mask sees = load(reach.sight + first) > Floats(engine::kNoReach);
    const Floats nominated = select(sees || load(reach.contact + first) > Floats(engine::kNoReach),
                                    load(kept.count + first), Floats(0));
    if (any(sees)) {
      sift_group<true>(axes, reach, kept, nominated, nominees, first, neighbours);
    } else {
      sift_group<false>(axes, reach, kept, nominated, nominees, first, neighbours);
    }
  }
}

}  // namespace throng::THRONG_ISA
