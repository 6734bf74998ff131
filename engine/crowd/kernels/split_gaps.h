// From neighbours to half-planes, with a character in each lane.
#pragma once

#include "engine/crowd/constraints.h"
#include "engine/crowd/kernels/row_lanes.h"
#include "simd/angles.h"

namespace throng::THRONG_ISA {

// Two characters on one spot part along a line that depends on who they are.
THRONG_INLINE Vec3f way_between(engine::CharacterId own, engine::CharacterId other) {
  const auto way_of = [](engine::CharacterId id) THRONG_INLINED {
    return direction_of(static_cast<float>(static_cast<std::uint32_t>(id) * 0x9E3779B1U >> 12) *
                        (360.0F / 0x100000));
  };
  const Vec3f way = unit(way_of(other) - way_of(own));
  return length_squared(way) > 0 ? way : Vec3f{own < other ? 1.0F : -1.0F, 0, 0};
}

// The lanes in which a plane is with one whose round end they are under or over.
struct Nest {
  std::uint32_t plane, lanes;
  std::uint32_t clear;  // those of them that do not overlap it
};

// The planes of one group of lanes.
class GapSplitter {
 public:
  THRONG_INLINE GapSplitter(const engine::PublishedRow* rows, const engine::Reach& reach, std::size_t first,
                            float seconds, Nest* nests, engine::Constraints& out)
      : own_rows_(rows, reach.place + first),
        own_(own_rows_.capsule()),
        rank_(own_rows_.rank()),
        rise_(load(reach.rise + first)),
        reach_(load(reach.contact + first)),
        is_airborne_(mask_of(reach.airborne.from(first))),
        reaches_(reach),
        nests_(nests),
        first_(first),
        seconds_(seconds),
        out_(out) {}

  THRONG_INLINE void split(const RowLanes& others, Mask exists) {
    const Uprights other = others.capsule();
    const RowLanes::Rank rank = others.rank();
    const Separations separation(own_, other);
    const Floats distance = length(separation.offset);
    const Floats across = distance - separation.radii;
    exists = exists && rank.collides && separation.is_within(reach_);
    const Mask is_above = exists && is_on(separation.vertical_gap + separation.radii);
    Floats gap = across;
    if (any(is_above)) {
      exists = exists && !split_height(separation.vertical_gap, across, rank.grade, is_above);
      gap = select(is_above && across < Floats(0), gap_of_round_ends(separation, distance, exists), across);
    }
    if (!any(exists)) return;

    const Vec2s toward = way_to(others, separation.offset, distance, exists);
    Floats share = engine::share_of(rank_.mass, rank.mass);
    Floats shoved = shove(share, other.radius);
    if (any(exists && !(rank.role == rank_.role))) {
      const Floats lead = rank_.priority() - rank.priority();
      const Mask both_move = max(rank_.mass, rank.mass) < Floats(engine::PublishedRow::kImmovable);
      share = select(lead == Floats(0) || !both_move, share, as_switch(lead < Floats(0)));
      shoved = select(lead < Floats(0), Floats(0), shoved);
    }
    const Mask shares_gap = is_on(across) && rank.mass < Floats(engine::PublishedRow::kImmovable);
    const Floats room = select(shares_gap, across * Floats(0.5F), across) + shoved;
    std::memcpy(add(exists, toward, max(room, Floats(0))), others.places(), kLanes * sizeof(std::uint32_t));
    push_ = select(exists && gap < Floats(-kTolerableOverlap), push_ + toward * (gap * share), push_);
  }

  // Those who know of nobody beyond `range` keep to a square within their half of it.
  THRONG_INLINE void hem_in(Mask is_hemmed_in, Floats range) {
    constexpr float kHalfSidePerRange = 0.353F;
    reach_ = select(is_hemmed_in, range, reach_);
    Vec2s toward{1.0F, 0.0F};
    for (int side = 0; side < 4; ++side, toward = toward.to_the_right()) {
      std::uint32_t* others = add(is_hemmed_in, toward, range * Floats(kHalfSidePerRange));
      for (std::size_t lane = 0; lane < kLanes; ++lane) others[lane] = engine::Constraints::kNobody;
    }
  }

  THRONG_INLINE void finish() {
    // With overlaps on several sides, each one's full push would overshoot.
    constexpr float kRelaxation = 0.9F;
    for (std::size_t lane = 0; lane < kLanes; ++lane) out_.count[first_ + lane] = count_;
    const Mask is_pushed = is_on(abs(push_.x) + abs(push_.y));
    Vec2s push{0.0F, 0.0F};
    if (any(is_pushed))
      push = select(is_pushed, cap(push_ * Floats(kRelaxation), engine::longest_push(own_.radius, seconds_)),
                    push);
    store(out_.push.x + first_, push.x);
    store(out_.push.y + first_, push.y);
    out_.pushed.add(first_, bits(is_pushed));
    // Not even a push may take it farther under a round end, where a step would make that a deep overlap.
    for (std::size_t i = 0; i < nest_count_; ++i) {
      engine::Constraints::Plane& plane = out_.planes[nests_[i].plane];
      const Vec2s toward{load(plane.toward.x + first_), load(plane.toward.y + first_)};
      const Floats room = load(plane.room + first_);
      // One who overlaps it may not undo being pushed out.
      const Floats closer = max(dot(toward, push), select(mask_of(nests_[i].clear),
                                                          Floats(-engine::Constraints::kEndless), Floats(0)));
      store(plane.room + first_, select(mask_of(nests_[i].lanes), room - closer, room));
    }
    limit_climb();
  }

 private:
  // Overlaps (cm) up to this are left alone, so that a packed crowd comes to rest.
  static constexpr float kTolerableOverlap = 0.05F;

  // Returns the lanes that then need no plane. One who comes from beyond the reach of its pace does, since
  // the other will not look out for it.
  THRONG_INLINE Mask split_height(Floats vertical_gap, Floats across, Floats grade, Mask is_above) {
    const Mask splits =
        is_above && vertical_gap >= rise_ + engine::level_within(max(rank_.grade, grade), across);
    if (!any(splits)) return splits;
    most_climb_ = select(splits, min(most_climb_, vertical_gap * Floats(0.5F)), most_climb_);
    alignas(64) float paces[kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane) paces[lane] = reaches_.paces[own_rows_.places()[lane]];
    return splits && (is_airborne_ || across < reaches_.at(load(paces)));
  }

  // The round ends make no room, since a step or a slope may take it away. They only lessen an overlap.
  THRONG_INLINE Floats gap_of_round_ends(const Separations& separation, Floats distance, Mask exists) {
    const Floats rise = separation.vertical_gap + separation.radii;
    const Mask is_clear =
        square(distance) + square(rise) >= square(separation.radii - Floats(kTolerableOverlap));
    if (const Mask is_nested = exists && is_on(rise) && distance < separation.radii; any(is_nested))
      nests_[nest_count_++] = {count_, bits(is_nested), bits(is_clear)};
    return select(is_clear, Floats(0), distance - separation.clearance());
  }

  // A stranger that is not level is at least twice as far above or below as its own grade can take it.
  THRONG_INLINE void limit_climb() {
    const Mask has_strangers = reach_ >= Floats(0) && reach_ < Floats(reaches_.at(reaches_.fastest_pace));
    const Mask is_limited =
        !is_airborne_ && (has_strangers || most_climb_ < Floats(engine::Constraints::kEndless));
    if (!any(is_limited)) return;
    const Floats sure = max(min(rank_.grade, Floats(1)) * reach_ * Floats(0.5F), Floats(engine::kLeastClimb));
    store(out_.most_climb + first_, most_climb_);
    store(out_.sure_climb + first_, select(has_strangers, min(sure, most_climb_), most_climb_));
    out_.climb_limited.add(first_, bits(is_limited));
  }

  [[nodiscard]] THRONG_INLINE Vec2s way_to(const RowLanes& others, const Vec2s& offset, Floats distance,
                                           Mask exists) const {
    constexpr float kSameSpot = 1e-3F;  // cm
    Vec2s toward = offset * (Floats(1) / max(distance, Floats(kSameSpot)));
    for_each_lane(bits(exists && distance <= Floats(kSameSpot)), [&](std::size_t lane) THRONG_INLINED {
      const Vec3f way = way_between(own_rows_[lane].id, others[lane].id);
      toward = select(mask_of(1U << lane), Vec2s{way.x, way.y}, toward);
    });
    return toward;
  }

  // How far (cm) it may press into someone lighter, who is then pushed along.
  [[nodiscard]] THRONG_INLINE Floats shove(Floats share, Floats other_radius) const {
    constexpr float kShoveSpeed = 150;  // cm/s
    constexpr float kDeepestPerRadius = 0.15F;
    return max(Floats(1) - share * Floats(2), Floats(0)) *
           min(Floats(kShoveSpeed * seconds_), min(own_.radius, other_radius) * Floats(kDeepestPerRadius));
  }

  // Returns where to write who they are.
  THRONG_INLINE std::uint32_t* add(Mask exists, const Vec2s& toward, Floats room) {
    engine::Constraints::Plane& plane = out_.planes[count_++];
    store(plane.toward.x + first_, toward.x);
    store(plane.toward.y + first_, toward.y);
    store(plane.room + first_, select(exists, room, Floats(engine::Constraints::kEndless)));
    return plane.other + first_;
  }

  RowLanes own_rows_;
  Uprights own_;
  RowLanes::Rank rank_;
  Floats rise_, reach_;
  Mask is_airborne_;
  const engine::Reach& reaches_;
  Vec2s push_{0.0F, 0.0F};
  Floats most_climb_ = engine::Constraints::kEndless;
  std::uint16_t count_ = 0;
  Nest* nests_;
  std::size_t nest_count_ = 0;
  std::size_t first_;
  float seconds_;
  engine::Constraints& out_;
};

inline void split_gaps(const engine::PublishedRow* rows, const engine::Reach& reach,
                       const engine::Neighbours& neighbours, std::size_t count, float seconds,
                       engine::Constraints& constraints) {
  Nest nests[engine::NeighbourList::kMost];
  for (std::size_t first = 0; first < count; first += kLanes) {
    GapSplitter splitter(rows, reach, first, seconds, nests, constraints);
    for_each_neighbour(rows, neighbours.close, first, mask_of(~0U),
                       [&](const RowLanes& others, Mask exists)
                           THRONG_INLINED { splitter.split(others, exists); });
    if (const Mask is_hemmed_in = mask_of(neighbours.hemmed_in.from(first)); any(is_hemmed_in))
      splitter.hem_in(is_hemmed_in, load(neighbours.range + first));
    splitter.finish();
  }
}

}  // namespace throng::THRONG_ISA
