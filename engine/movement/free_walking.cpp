#include "engine/movement/free_walking.h"

#include "engine/movement/floor.h"

namespace throng::engine {
namespace {

// As tall as the capsule can become without a change of stance, with room to rise to its hover.
Query survey_query(const Mover& mover, const Vec3f& delta) {
  const float half_height = max(mover.half_height(), stance_half_height(mover.seat()));
  const float axis = axis_of(half_height, mover.radius()) + mover.most_hover() + kSkin;
  return mover.query(mover.origin(), {mover.radius(), axis}, delta).with_skin(kSkin);
}

bool is_clear_of_moving_bodies(const Mover& mover, const Vec3f& delta) {
  const collision::Asker& asker = mover.seat()[&Block::asker];
  if (asker.filter.bodies != collision::Filter::kAll) return false;
  if (mover.surroundings().scenery().moving->empty()) return true;
  const collision::Box stride =
      collision::swept_box<float>(narrow(mover.origin()), mover.radius(), mover.capsule().axis, {}, delta,
                                  mover.most_hover() + 2 * kSkin);
  return asker.clear_of_moving != nullptr &&
         asker.clear_of_moving->contains({stride.low - kUp * walking_reach(mover), stride.high});
}

// Around the capsule, anywhere in its clearing.
collision::Box clearing_box(Seat seat) {
  const collision::Clearing& clearing = seat[&Block::clearing];
  const float radius = seat[&Block::profile]->radius + 2 * kSkin;
  const Vec3f middle{clearing.centre_x, clearing.centre_y, clearing.corner.z};
  const float rest = (radius - dot(clearing.normal(), middle - clearing.corner)) / clearing.normal_z;
  const float reach = radius + (abs(clearing.half_length) + 1) / clearing.normal_z;
  return collision::swept_box<float>(clearing.anchor + (middle + kUp * rest), reach, clearing.top, {}, {}, 1);
}

}  // namespace

void FreeWalking::drop_outdated_clearings(Block& block) const {
  const Changes& changes = workspace_.surroundings->changes();
  for (std::size_t lane = 0; !changes.empty() && lane < block.count; ++lane) {
    if (block.clearing[lane].normal_z != 0 && changes.touch(clearing_box({&block, lane})))
      block.clearing[lane] = {};
  }
}

const LaneSet& FreeWalking::take_strides(Block& block) {
  strides_.unfinished = strides_.clear = strides_.unsurveyed = {};
  if (workspace_.surroundings->scenery().cells == nullptr) {
    for (std::size_t lane = 0; lane < block.count; ++lane)
      strides_.unfinished.add(lane, workspace_.tick.slice[lane] > 0 ? 1 : 0);
    return strides_.unfinished;
  }
  strides_.are_nudged = workspace_.fences != nullptr;
  for (std::size_t lane = 0; strides_.are_nudged && lane < block.count; ++lane)
    strides_.nudge.set(lane, workspace_.fences[lane].nudge);
  kernels_.plan_strides(block, workspace_.tick, strides_);
  if (workspace_.fences != nullptr || workspace_.surroundings->moving().were_ever_used()) {
    drop_the_obstructed(block, strides_.clear);
    drop_the_obstructed(block, strides_.unsurveyed);
  }
  strides_.unfinished.without(strides_.clear).for_each([&](std::size_t lane) {
    collision::Sweeper::prefetch(block.asker[lane]);
  });
  survey(block);
  kernels_.take_clear_strides(block, strides_);
  return strides_.unfinished;
}

// A clearing knows nothing of other characters or of moving bodies.
void FreeWalking::drop_the_obstructed(Block& block, LaneSet& lanes) {
  Hit nothing{};
  nothing.miss();
  lanes.for_each([&](std::size_t lane) {
    const Mover mover({&block, lane}, workspace_);
    const Vec3f delta = strides_.delta[lane];
    if (mover.among_others(nothing, delta).blocked() || !is_clear_of_moving_bodies(mover, delta))
      lanes.remove(lane);
  });
}

void FreeWalking::survey(Block& block) {
  constexpr std::size_t kAtOnce = collision::Run::kCapacity;
  Query queries[kAtOnce];
  collision::Clearing* clearings[kAtOnce];
  std::size_t count = 0;
  const auto ask = [&] {
    const std::uint64_t found = workspace_.probes.sweeper().survey({queries, count}, clearings);
    for (std::size_t i = 0; i < count; ++i)
      strides_.clear.add(static_cast<std::size_t>(clearings[i] - block.clearing), found >> i & 1U);
    count = 0;
  };
  strides_.unsurveyed.for_each([&](std::size_t lane) {
    queries[count] = survey_query(Mover({&block, lane}, workspace_), strides_.delta[lane]);
    clearings[count] = block.clearing + lane;
    if (++count == kAtOnce) ask();
  });
  if (count > 0) ask();
}

}  // namespace throng::engine
