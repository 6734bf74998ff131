#include "engine/world/block_stepper.h"

#include <algorithm>
#include <cstring>

#include "engine/movement/crouching.h"
#include "engine/movement/immersion.h"
#include "engine/movement/placement.h"
#include "engine/movement/pushing.h"
#include "engine/movement/reports.h"
#include "engine/movement/riding.h"

namespace throng::engine {
namespace {

// The hints about moving bodies hold for one step, however it ends.
struct ClearSpaceScope {
  Block& block;
  bool has_hints;
  ~ClearSpaceScope() {
    for (std::size_t row = 0; has_hints && row < block.count; ++row)
      block.asker[row].clear_of_moving = nullptr;
  }
};

void forget_requests(Block& block) {
  if (!anyone(block, [&](std::size_t row) { return block.request_kind[row]; })) return;
  block.request = {};
  std::ranges::fill(block.request_kind, Request::kNone);
}

const Profile* only_profile_of(const Block& block) {
  const bool all_same = std::equal(block.profile + 1, block.profile + block.count, block.profile);
  return all_same ? block.profile[0] : nullptr;
}

RowSet nav_walkers_of(const Block& block) {
  const auto is_on_mesh = [&](std::size_t row) { return block.mode[row] == Mode::kNavWalking; };
  RowSet rows;
  if (!block.steering || !anyone(block, is_on_mesh)) return rows;
  for (std::size_t row = 0; row < block.count; ++row) rows.add(row, is_on_mesh(row) ? 1 : 0);
  return rows;
}

void remember_poses(Block& block) {
  const auto copy = [&](auto& to, const auto& from) { std::copy_n(from, block.count, to); };
  visit_column(copy, block.previous_feet, block.feet);
  copy(block.previous_yaw, block.yaw);
}

}  // namespace

BlockStepper::BlockStepper(const Surroundings& surroundings, const CrowdGrid& grid,
                           const Navigator& navigator, simd::Backend backend)
    : workspace_{Probes(collision::Sweeper(surroundings.scenery(), backend)), &surroundings},
      kernels_(&motion_kernels(backend)),
      animator_(workspace_, backend),
      crowd_(workspace_, grid),
      wayfinder_(workspace_, navigator) {}

void BlockStepper::step(Block& block, float seconds, jobs::List<throng_event>& events, Halves halves) {
  const ClearSpaceScope scope{block, workspace_.surroundings->moving().were_ever_used()};
  quiet_workspace().events = &events;
  workspace_.seconds = seconds;
  block.only_profile = only_profile_of(block);
  free_walking_.drop_outdated_regions(block);
  const RowSet began_on_mesh = nav_walkers_of(block);
  if ((halves & kFollowLevel) != 0) remember_poses(block);
  if ((halves & kMove) != 0) animator_.begin_tick(block);
  if ((halves & kFollowLevel) != 0) follow_level(block);
  settle(block);
  find_volumes(block);
  report_modes(block);
  settle_after_mesh(block, began_on_mesh);

  if (seconds < kLeastTime || (halves & kMove) == 0) return;

  const RowSet on_mesh = nav_walkers_of(block);
  kernels_->begin_tick(block, workspace_.tick, seconds);
  gather_driven(block);
  change_stances(block);
  report_modes(block);
  wayfinder_.before_moving(block);
  animator_.before_moving(block);
  crowd_.before_moving(block, driven_);
  for (std::uint32_t slices = 0; run_slice(block, slices);) ++slices;
  crowd_.after_moving(block);
  change_stances(block);
  kernels_->turn(block, seconds);
  settle_after_mesh(block, on_mesh);
  finish_tick(block);
  animator_.end_tick(block);
  wayfinder_.after_moving(block);
  forget_requests(block);
}

void BlockStepper::preview_arrivals(std::span<const CharacterRef> refs) {
  preview_placement(quiet_workspace().probes,
                    movers_.where(refs, [](CharacterRef ref) { return ref[&Block::mode] != Mode::kNone; }));
}

void BlockStepper::follow_level(Block& block) {
  const Surroundings& surroundings = *workspace_.surroundings;
  RowSet near_changes;
  const auto look_for_changes = [&] {
    if (surroundings.changes().empty()) return;
    for (std::size_t row = 0; row < block.count; ++row) {
      if (surroundings.changes().touch(surroundings_box({&block, row}))) near_changes.add(row);
    }
  };
  if (surroundings.moving().were_ever_used()) {
    // A base that was placed may carry its rider away from where that happened.
    look_for_changes();
    const auto is_involved = [&](std::size_t row) {
      const bool is_crushed = block.asker[row].filter.bodies != collision::Filter::kAll;
      if (is_crushed) return true;
      const std::optional<collision::Box> clear = space_clear_of_moving_bodies(mover_at(block, row));
      if (clear) block.asker[row].clear_of_moving = &(clear_spaces_[row] = *clear);
      return !clear && block.mode[row] != Mode::kNone && is_near_moving_body(mover_at(block, row));
    };
    workspace_.probes.start_each(movers_.where(block, is_involved), meet_moving_bodies);
  }
  look_for_changes();
  near_changes.for_each([&](std::size_t row) { disturb({&block, row}); });
}

void BlockStepper::settle(Block& block) {
  const auto is_unsettled = [&](std::size_t row) {
    const Placement placement = block.placement[row];
    return static_cast<int>(placement == Placement::kArrived || placement == Placement::kDisturbed) &
           static_cast<int>(block.mode[row] != Mode::kNone);
  };
  if (anyone(block, is_unsettled)) place(workspace_.probes, movers_.where(block, is_unsettled));
}

// Nav walking makes no sweeps, so whoever has left it may be anywhere.
void BlockStepper::settle_after_mesh(Block& block, const RowSet& on_mesh) {
  bool any_left = false;
  on_mesh.for_each([&](std::size_t row) {
    if (block.mode[row] == Mode::kNavWalking) return;
    disturb({&block, row});
    any_left = true;
  });
  if (!any_left) return;
  settle(block);
  report_modes(block);
}

void BlockStepper::find_volumes(Block& block) {
  if (!workspace_.surroundings->volumes().were_ever_used()) return;
  for (std::size_t row = 0; row < block.count; ++row) update_volume(mover_at(block, row), false);
  std::fill(workspace_.tick.volume + block.count, std::end(workspace_.tick.volume), nullptr);
}

void BlockStepper::gather_driven(Block& block) {
  driven_.clear();
  if (!block.may_have_extras) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    std::unique_ptr<Extras>& extras = block.extras[row];
    if (extras && (block.mode[row] == Mode::kNone || *extras == Extras{})) extras.reset();
    if (extras) driven_.push_back(begin_driving(mover_at(block, row)));
  }
  block.may_have_extras = !driven_.empty();
}

void BlockStepper::change_stances(Block& block) {
  if (!anyone(block, [&](std::size_t row) { return block.crouch_down[row] | block.crouched[row]; })) return;
  workspace_.probes.start_each(
      movers_.where(block, [&](std::size_t row) { return wants_other_stance(block, row); }), change_stance);
}

bool BlockStepper::run_slice(Block& block, std::uint32_t slices_done) {
  const TickState& tick = workspace_.tick;
  for (Driven& driven : driven_) before_update(driven);
  if (!kernels_->begin_slice(block, workspace_.tick, slices_done)) return false;
  for (Driven& driven : driven_) {
    if (tick.slice[driven.row()] > 0) after_update(driven, tick.slice[driven.row()]);
  }
  move_for_a_slice(block);
  report_modes(block);
  return true;
}

void BlockStepper::move_for_a_slice(Block& block) {
  const TickState& tick = workspace_.tick;
  std::size_t walking = 0;
  std::size_t falling = 0;
  std::size_t gliding = 0;
  free_walking_.take_strides(block).for_each([&](std::size_t row) {
    const Mover mover = mover_at(block, row);
    if (is_unbound(mover.mode()) || mover.placement() == Placement::kPinned) {
      keep_within_space(mover.ref());
      gliders_[gliding++] = {mover, false};
    } else if (mover.mode() == Mode::kFalling) {
      keep_within_space(mover.ref());
      begin_fall(fallers_[falling++], mover);
    } else if (mover.mode() == Mode::kNavWalking) {
      wayfinder_.walk_on_mesh(mover, tick.slice[row]);
    } else if (begin_walk(walkers_[walking], mover, tick.slice[row])) {
      ++walking;
    }
  });
  walk(workspace_.probes, {walkers_, walking});
  fall(workspace_.probes, {fallers_, falling});
  glide(workspace_.probes, {gliders_, gliding});
  for (const Driven& driven : driven_) {
    if (tick.slice[driven.row()] > 0) after_move(driven);
  }

  if (!workspace_.surroundings->volumes().were_ever_used()) return;
  for (std::size_t row = 0, glider = 0; row < block.count; ++row) {
    const bool glided = glider < gliding && gliders_[glider].row() == row;
    if (tick.slice[row] > 0) update_volume(mover_at(block, row), glided && gliders_[glider].met_wall);
    if (glided) ++glider;
  }
}

void BlockStepper::report_modes(Block& block) {
  if (std::memcmp(block.mode, block.reported_mode, block.count) == 0) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    if (block.mode[row] != block.reported_mode[row]) report_mode(mover_at(block, row));
  }
}

void BlockStepper::finish_tick(Block& block) {
  for (const Driven& driven : driven_) end_driving(driven);
  if (workspace_.surroundings->moving().were_ever_used()) {
    for (std::size_t row = 0; row < block.count; ++row) update_base(mover_at(block, row));
  }
  const auto has_news = [&](std::size_t row) {
    return static_cast<std::uint8_t>(block.placement[row] == Placement::kStuck) ^ block.reported_stuck[row];
  };
  if (!anyone(block, has_news)) return;
  for (const Mover& mover : movers_.where(block, has_news)) report_stuck(mover);
}

}  // namespace throng::engine
