#include "engine/movement/free_walking.h"

#include "engine/movement/floor.h"

namespace throng::engine {
namespace {

// As tall as the capsule can become without a change of stance, with room to rise to its hover.
Query survey_query(const Mover& mover, const Vec3f& delta) {
  const float half_height = max(mover.half_height(), stance_half_height(mover.ref()));
  const float axis = axis_of(half_height, mover.radius()) + mover.most_hover() + kSkin;
  return mover.query(mover.origin(), {mover.radius(), axis}, delta).with_skin(kSkin);
}

// Around the capsule and the ground under its feet, anywhere in its free region.
collision::Box region_box(CharacterRef ref) {
  const collision::FreeRegion& region = ref[&Block::free_region];
  const float radius = ref[&Block::profile]->radius + 2 * kSkin;
  const Vec3f middle{region.centre_x, region.centre_y, region.corner.z};
  const float rest = (radius - dot(region.normal(), middle - region.corner)) / region.normal_z;
  const float reach = (2 * radius + abs(region.half_length) + 1) / region.normal_z;
  return collision::swept_box<float>(region.anchor + (middle + kUp * rest), reach, region.top, {}, {}, 1);
}

}  // namespace

void FreeWalking::drop_outdated_regions(Block& block) const {
  const Changes& changes = workspace_.surroundings->changes();
  for (std::size_t row = 0; !changes.empty() && row < block.count; ++row) {
    if (block.free_region[row].normal_z != 0 && changes.touch(region_box({&block, row})))
      block.free_region[row] = {};
  }
}

const RowSet& FreeWalking::take_strides(Block& block, const OwnMoves& moves) {
  strides_.unfinished = strides_.clear = strides_.unsurveyed = {};
  if (workspace_.surroundings->scenery().cells == nullptr) {
    for (std::size_t row = 0; row < block.count; ++row)
      strides_.unfinished.add(row, workspace_.tick.slice[row] > 0 ? 1 : 0);
    return strides_.unfinished;
  }
  kernels_.plan_strides(block, workspace_.tick, moves.constraints != nullptr ? &moves.clipped : nullptr,
                        strides_);
  strides_.clear = strides_.clear.without(moves.outrunning);
  strides_.unsurveyed = strides_.unsurveyed.without(moves.outrunning);
  if (workspace_.surroundings->moving().were_ever_used()) {
    const RowSet near = those_near_moving_bodies(block);
    strides_.clear = strides_.clear.without(near);
    strides_.unsurveyed = strides_.unsurveyed.without(near);
  }
  strides_.unfinished.without(strides_.clear).for_each([&](std::size_t row) {
    collision::Sweeper::prefetch(block.asker[row]);
  });
  survey(block);
  kernels_.take_clear_strides(block, moves, strides_);
  return strides_.unfinished;
}

// A free region knows nothing of them.
RowSet FreeWalking::those_near_moving_bodies(const Block& block) const {
  if (!workspace_.surroundings->scenery().moving->empty())
    return clear_spaces_.leavers(block, strides_.delta);
  return rows_where(block.count, [&](std::size_t row) { return is_crushed(block, row); });
}

void FreeWalking::survey(Block& block) {
  constexpr std::size_t kAtOnce = collision::Run::kCapacity;
  Query queries[kAtOnce];
  collision::FreeRegion* regions[kAtOnce];
  std::size_t count = 0;
  const auto ask = [&] {
    std::uint64_t bare = 0;
    const std::uint64_t found =
        workspace_.probes.sweeper().survey({queries, count}, regions, block.foot_ik ? &bare : nullptr);
    for (std::size_t i = 0; i < count; ++i) {
      const auto row = static_cast<std::size_t>(regions[i] - block.free_region);
      strides_.clear.add(row, found >> i & 1U);
      block.region_is_bare[row] = bare >> i & 1U;
    }
    count = 0;
  };
  strides_.unsurveyed.for_each([&](std::size_t row) {
    queries[count] = survey_query(Mover({&block, row}, workspace_), strides_.delta[row]);
    regions[count] = block.free_region + row;
    if (++count == kAtOnce) ask();
  });
  if (count > 0) ask();
}

}  // namespace throng::engine
