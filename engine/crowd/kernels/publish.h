// From a block's columns to its published rows.
#pragma once

#include "engine/crowd/kernels.h"
#include "engine/state/block_lanes.h"

namespace throng::THRONG_ISA {

THRONG_INLINE Mask are_equal(const Quad& a, const Quad& b) {
  return a.xyz.x == b.xyz.x && a.xyz.y == b.xyz.y && a.xyz.z == b.xyz.z && a.w == b.w;
}

// `travel` is the walkers' in their last tick.
THRONG_INLINE Quads<4> quads_of(const BlockLanes& lanes, const engine::Block& block, Mask is_present,
                                Floats& travel) {
  using engine::PublishedRow;
  const auto [radius, standing_height, mass, role] = lanes.parameters(&engine::Profile::crowd);
  const Modes modes = lanes.modes();
  const Vec3<Doubles> feet = lanes.get(block.feet);
  const Vec3<Doubles> exact_anchor = collision::anchor_near(feet);
  const Vec3s anchor = narrow(exact_anchor);
  const Vec3s offset = narrow(feet - exact_anchor);
  const Vec3s walked =
      select(modes.grounded(), narrow(feet - lanes.get(block.previous_feet)), Vec3s{0.0F, 0.0F, 0.0F});
  travel = length(from_above(walked));
  const Floats awaited = lanes.get(block.awaited_climb);
  const Floats grade =
      select(is_on(awaited), awaited + Floats(1), min(abs(walked.z) / max(travel, Floats(kTiny)), Floats(1)));

  // A snapshot has one who is stuck as disturbed, if the level has changed near it.
  const Mask is_held =
      modes.is(engine::Mode::kNone) || lanes.is(block.placement, engine::Placement::kStuck) ||
      (lanes.is(block.placement, engine::Placement::kDisturbed) && is_on(lanes.get(block.reported_stuck)));
  const Vec2s velocity = select(is_held, Vec2s{0.0F, 0.0F}, from_above(lanes.get(block.velocity)));
  Vec2s wish{0.0F, 0.0F};
  Floats claim(engine::kNoClaim);
  if (const engine::Steering* steering = block.steering.get()) {
    wish = from_above(lanes.get(steering->wish));
    const Floats own = lanes.get(steering->claim);
    claim = select(own == Floats(0), max(lanes.get(steering->mob), claim), own);
  }
  const auto if_present = [&](Floats value) THRONG_INLINED { return select(is_present, value, Floats(0)); };
  return {{{{anchor.x, anchor.y, offset.x}, offset.y},
           {{select(is_present, anchor.z, Floats(PublishedRow::kAbsent)), offset.z, if_present(radius)},
            lanes.get(block.half_height) * Floats(2)},
           {{velocity.x, velocity.y, wish.x}, wish.y},
           {{select(is_held || modes.is(engine::Mode::kCustom), Floats(PublishedRow::kImmovable), mass),
             claim, if_present(role)},
            grade}}};
}

inline engine::Publication publish(const engine::Block& block, const engine::RowSet& present,
                                   const engine::References& references, float slack,
                                   engine::PublishedRow* rows, engine::Outline* outlines) {
  engine::Publication result{};
  Floats longest(0);
  for (std::size_t first = 0; first < block.count; first += kLanes) {
    const BlockLanes lanes(block, first);
    const Mask is_present = lanes.are_in(present);
    if (!any(is_present)) continue;
    Floats travel;
    const Quads<4> quads = quads_of(lanes, block, is_present, travel);
    longest = max(longest, select(is_present, travel, Floats(0)));
    if (!result.differs) {
      const auto& [axis, size, motion, rank] =
          load_quads<4>([&](std::size_t lane) THRONG_INLINED { return rows + first + lane; }).at;
      result.differs = any(is_present && !(are_equal(axis, quads.at[0]) && are_equal(size, quads.at[1]) &&
                                           are_equal(motion, quads.at[2]) && are_equal(rank, quads.at[3])));
    }
    store_record(rows + first, quads);

    const auto& [axis, size, motion, rank] = quads.at;
    const Vec3s feet{axis.xyz.x + axis.xyz.z, axis.xyz.y + axis.w, size.xyz.x + size.xyz.y};
    store_quad([&](std::size_t lane) THRONG_INLINED { return outlines + first + lane; },
               {feet, feet.z + size.w});
    const Vec3s drift = feet - lanes.get(references.feet);
    result.drifted.add(first, bits(is_present && max(length_squared(from_above(drift)), square(drift.z)) >
                                                     Floats(square(slack))));
  }
  const Spilled travels(longest);
  for (std::size_t lane = 0; lane < kLanes; ++lane) result.travel = throng::max(result.travel, travels[lane]);
  return result;
}

}  // namespace throng::THRONG_ISA
