#include "engine/animation/animator.h"

#include <algorithm>

#include "engine/animation/ragdoll.h"

namespace throng::engine {
namespace {

Query landing_probe(const Mover& mover) {
  constexpr float kShortest = 50;
  constexpr float kLongest = 2000;
  return mover.sphere_query(mover.origin(),
                            unit(mover.velocity()) * clamp(-mover.velocity().z / 2, kShortest, kLongest));
}

// The feet stay where they are. It grows only where there is room.
Task<> resize(const Mover& mover) {
  const float half_height =
      max(stance_half_height(mover.ref()) - mover.ref()[&FootIk::shrink], mover.radius());
  if (half_height > mover.half_height()) {
    const Contact overlap = co_await mover.ask(
        mover.query(mover.origin(), {mover.radius(), axis_of(half_height, mover.radius())}, {}));
    if (overlap.blocked()) co_return;
  }
  mover.ref()[&Block::half_height] = half_height;
}

}  // namespace

void Animator::begin_tick(Block& block) {
  const bool takes_time = workspace_.seconds >= kLeastTime;
  has_foot_ik_ = takes_time && block.foot_ik &&
                 anyone(block.count, [&](std::size_t row) { return block.has_foot_ik[row]; });
  has_locomotion_ = takes_time && block.locomotion &&
                    anyone(block.count, [&](std::size_t row) { return block.has_locomotion[row]; });
  if (!has_locomotion_) return;
  Locomotion& table = *block.locomotion;
  std::fill_n(table.takes_snapshot, block.count, 0);
  const auto is_involved = [&](std::size_t row) {
    return table.ragdoll_wanted[row] != 0 || is_ragdolled({&block, row});
  };
  if (anyone(block.count,
             [&](std::size_t row) { return table.ragdoll_wanted[row] + table.ragdoll[row] > 0; })) {
    workspace_.probes.start_each(movers_.where(block, is_involved), update_ragdoll);
  }
  std::fill_n(table.has_pelvis, block.count, 0);
}

void Animator::before_moving(Block& block) {
  if (anyone(block.count, [&](std::size_t row) { return block.gait_wanted[row] == THRONG_GAIT_SPRINTING; }))
    kernels_.choose_gaits(block);
  if (has_foot_ik_) kernels_.note_start(block, inputs_);
}

void Animator::end_tick(Block& block) {
  if (has_locomotion_) {
    predict_landings(block);
    kernels_.update_locomotion(block, workspace_.seconds);
  }
  if (has_foot_ik_) {
    // A free region knows nothing of moving bodies.
    const bool uses_regions = workspace_.surroundings->scenery().moving->empty();
    trace_feet(block, kernels_.plan_traces(block, inputs_, workspace_.seconds, uses_regions));
    kernels_.ease_feet(block, inputs_, workspace_.seconds);
    resize_capsules(block);
  }
}

void Animator::predict_landings(Block& block) {
  Column<float>& prediction = block.locomotion->land_prediction.raw;
  std::fill_n(prediction, block.count, 0);
  if (!anyone(block.count, [&](std::size_t row) { return block.velocity.z[row] < 0; })) return;
  const auto descends = [&](std::size_t row) {
    return block.velocity.z[row] < 0 && block.has_locomotion[row] != 0 && block.mode[row] != Mode::kNone;
  };
  workspace_.probes.ask_each(movers_.where(block, descends), landing_probe,
                             [&](const Mover& mover, const Contact& hit) {
                               if (hit.blocked() && !hit.overlapping() && mover.is_walkable(hit.surface))
                                 prediction[mover.row()] = 1 - hit.t;
                             });
}

void Animator::trace_feet(Block& block, const RowSet& rows) {
  const FootInputs::Trace& left = inputs_.feet[0];
  const FootInputs::Trace& right = inputs_.feet[1];
  std::size_t count = 0;
  rows.for_each([&](std::size_t row) {
    collision::Sweeper::prefetch(block.asker[row]);
    const Vec3f way{right.x[row] - left.x[row], right.y[row] - left.y[row],
                    -stance_half_height({&block, row}) - block.profile[row]->def.ik_reach};
    traces_[count++] = Query(block.feet[row] + widen({left.x[row], left.y[row], block.half_height[row]}),
                             {0, 0}, way, &block.asker[row]);
  });
  workspace_.probes.sweeper().run({traces_, count}, plumbs_);

  const collision::Plumbs* found = plumbs_;
  rows.for_each([&](std::size_t row) {
    for (std::size_t side = 0; side < 2; ++side) {
      if (found->triangle[side] == nullptr) continue;
      inputs_.feet[side].height[row] = stance_half_height({&block, row}) - found->drop[side];
      inputs_.feet[side].normal.set(row, found->triangle[side]->normal());
    }
    ++found;
  });
}

void Animator::resize_capsules(Block& block) {
  const auto resizes = [&](std::size_t row) {
    return block.profile[row]->def.ik_resize_capsule && block.has_foot_ik[row] != 0;
  };
  if (block.only_profile != nullptr && !resizes(0)) return;
  workspace_.probes.start_each(movers_.where(block, resizes), resize);
}

}  // namespace throng::engine
