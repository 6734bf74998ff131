#include "engine/movement/free_walking.h"

#include "engine/movement/floor.h"

namespace throng::engine {
namespace {

// As tall as the capsule can become without a change of stance, with room to rise to its hover.
Query survey_query(const Mover& mover, const Vec3d& from, const Vec3f& delta) {
  const float half_height = max(mover.half_height(), stance_half_height(mover.ref()));
  const float axis = axis_of(half_height, mover.radius()) + mover.most_hover() + kSkin;
  return mover.query(from, {mover.radius(), axis}, delta).with_skin(kSkin);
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

// Returns those for whom it finds a region.
template <class StrideOf>
RowSet FreeWalking::survey(Block& block, const RowSet& rows, const collision::Triangle* const* walls,
                           StrideOf stride_of) {
  constexpr std::size_t kAtOnce = collision::Run::kCapacity;
  Query queries[kAtOnce];
  collision::FreeRegion* regions[kAtOnce];
  const collision::Triangle* faces[kAtOnce];
  std::size_t count = 0;
  RowSet served;
  const auto ask = [&] {
    std::uint64_t bare = 0;
    const std::uint64_t found = workspace_.probes.sweeper().survey(
        {queries, count}, regions, block.foot_ik && walls == nullptr ? &bare : nullptr,
        walls != nullptr ? faces : nullptr);
    for (std::size_t i = 0; i < count; ++i) {
      const auto row = static_cast<std::size_t>(regions[i] - block.free_region);
      served.add(row, found >> i & 1U);
      block.region_is_bare[row] = bare >> i & 1U;
    }
    count = 0;
  };
  rows.for_each([&](std::size_t row) {
    queries[count] = stride_of(Mover({&block, row}, workspace_));
    regions[count] = block.free_region + row;
    faces[count] = walls != nullptr ? walls[row] : nullptr;
    if (++count == kAtOnce) ask();
  });
  if (count > 0) ask();
  return served;
}

void FreeWalking::drop_outdated_regions(Block& block) const {
  const Changes& changes = workspace_.surroundings->changes();
  for (std::size_t row = 0; !changes.empty() && row < block.count; ++row) {
    if (block.free_region[row].normal_z != 0 && changes.touch(region_box({&block, row})))
      block.free_region[row] = {};
  }
}

const RowSet& FreeWalking::take_strides(Block& block, OwnMoves& moves) {
  strides_.unfinished = strides_.clear = strides_.unsurveyed = strides_.by_walls = moves.slid = {};
  if (workspace_.surroundings->scenery().cells == nullptr) {
    for (std::size_t row = 0; row < block.count; ++row)
      strides_.unfinished.add(row, workspace_.tick.slice[row] > 0 ? 1 : 0);
    return strides_.unfinished;
  }
  kernels_.plan_strides(block, workspace_.tick, moves.constraints != nullptr ? &moves.clipped : nullptr,
                        strides_);
  const auto leave_out = [&](const RowSet& rows) {
    for (RowSet* each : {&strides_.clear, &strides_.unsurveyed, &strides_.by_walls})
      *each = each->without(rows);
  };
  const bool has_moving = workspace_.surroundings->moving().were_ever_used();
  leave_out(moves.outrunning);
  if (has_moving) leave_out(those_near_moving_bodies(block));
  strides_.unfinished.without(strides_.clear).without(strides_.by_walls).for_each([&](std::size_t row) {
    collision::Sweeper::prefetch(block.asker[row]);
  });
  sliding_.begin(block, workspace_, moves, strides_);
  if (has_moving && !sliding_.rows().empty()) leave_out(those_near_moving_bodies(block));
  strides_.clear |= survey(block, strides_.unsurveyed, nullptr, [&](const Mover& mover) {
    return survey_query(mover, mover.origin(), strides_.delta[mover.row()]);
  });
  kernels_.take_clear_strides(block, moves, strides_);
  sliding_.take_back(block, strides_.unfinished);
  return strides_.unfinished;
}

// A region with a wall begins where the slide has ended.
void FreeWalking::end_slice(Block& block, OwnMoves& moves) {
  if (workspace_.surroundings->scenery().cells == nullptr) return;
  sliding_.finish(block, workspace_, moves);
  const RowSet found = survey(block, moves.slid, moves.slid_along, [&](const Mover& mover) {
    const Vec3f along = cross(kUp, moves.slid_along[mover.row()]->normal());
    const Vec3f slide = along * (dot(along, mover.velocity()) * workspace_.tick.slice[mover.row()]);
    const Vec3f delta = mover.mode() == Mode::kWalking ? tilted(slide, mover.floor().normal) : Vec3f{};
    return survey_query(mover, mover.origin() - widen(delta), delta);
  });
  moves.slid.without(found).for_each([&](std::size_t row) {
    block.free_region[row].half_length = collision::FreeRegion::kNotWorthSurveying;
  });
}

// A free region knows nothing of them.
RowSet FreeWalking::those_near_moving_bodies(const Block& block) const {
  if (!workspace_.surroundings->scenery().moving->empty())
    return clear_spaces_.leavers(block, strides_.delta);
  return rows_where(block.count, [&](std::size_t row) { return is_crushed(block, row); });
}

}  // namespace throng::engine
