#include "engine/movement/movement.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/movement/crouching.h"
#include "engine/movement/immersion.h"
#include "engine/movement/nav_walking.h"
#include "engine/movement/placement.h"
#include "engine/movement/pushing.h"
#include "engine/movement/reports.h"
#include "engine/movement/riding.h"

namespace throng::engine {
namespace {

RowSet nav_walkers_of(const Block& block) {
  const auto is_on_mesh = [&](std::size_t row) { return block.mode[row] == Mode::kNavWalking; };
  return block.steering && anyone(block.count, is_on_mesh) ? rows_where(block.count, is_on_mesh) : RowSet{};
}

auto unsettled_in(const Block& block) {
  return [&block](std::size_t row) {
    const Placement placement = block.placement[row];
    return static_cast<int>(placement == Placement::kArrived || placement == Placement::kDisturbed) &
           static_cast<int>(block.mode[row] != Mode::kNone);
  };
}

}  // namespace

void Movement::begin(Block& block) {
  on_mesh_ = nav_walkers_of(block);
  has_followed_bodies_ = false;
  clear_spaces_.forget();
  free_walking_.drop_outdated_regions(block);
}

void Movement::settle(Block& block) {
  sunken_ = note_unsettled_walkers(block);
  sunken_ = sunken_.without(place_unsettled(block));  // nobody waits inside the level
  sunken_.for_each([&](std::size_t row) {
    const Vec3d drop = unsettled_feet_[row] - block.feet[row];
    if (flat(drop) != Vec3d{} || drop.z <= kLeastClimb) sunken_.remove(row);
  });
  if (workspace_.surroundings->volumes().were_ever_used()) {
    for (std::size_t row = 0; row < block.count; ++row) {
      if (has_followed_bodies_) pass_volumes(mover_at(block, row), earlier_feet_[row], false);
      update_volume(mover_at(block, row), false);
    }
    std::fill(workspace_.tick.volume + block.count, std::end(workspace_.tick.volume), nullptr);
  }
  report_modes(block);
  settle_after_mesh(block, on_mesh_);
}

void Movement::take_commands(Block& block) {
  on_mesh_ = nav_walkers_of(block);
  kernels_.begin_tick(block, workspace_.tick, workspace_.seconds);
  driven_.clear();
  for (std::size_t row = 0; block.may_have_extras && row < block.count; ++row) {
    std::unique_ptr<Extras>& extras = block.extras[row];
    if (extras && (block.mode[row] == Mode::kNone || *extras == Extras{})) extras.reset();
    if (extras) driven_.push_back(begin_driving(mover_at(block, row)));
  }
  block.may_have_extras = !driven_.empty();
  workspace_.tick.has_grip = workspace_.surroundings->has_had_surfaces();
  if (workspace_.tick.has_grip) feel_surfaces(workspace_, block);
  change_stances(block);
  report_modes(block);
}

void Movement::bound_travel(const Block& block, Reach& reach) {
  const bool has_carried = Carried::are_in(block);
  const bool has_driven = has_carried || !driven_.empty();
  if (has_driven) std::ranges::fill(driven_speeds_, 0);
  for (std::size_t row = 0; has_carried && row < block.count; ++row)
    driven_speeds_[row] = length(Carried::drift_of(*block.ride, row));
  for (const Driven& driven : driven_) driven_speeds_[driven.row()] += speed_of(driven);
  kernels_.bound_travel(block, workspace_.tick, has_driven ? driven_speeds_ : nullptr, workspace_.seconds,
                        reach, top_speeds_);
  reach.is_idle = reach.is_idle && sunken_.empty();
  if (!reach.is_idle) return;
  // One that has yet to be put on the mesh will move, though it has no speed.
  on_mesh_.for_each(
      [&](std::size_t row) { reach.is_idle = reach.is_idle && block.floor[row].footing != Footing::kNone; });
}

const OwnMoves& Movement::move(Block& block, const Constraints* constraints, const RowSet& keeps_off_ledges) {
  moves_.constraints = constraints;
  moves_.keeps_off_ledges = keeps_off_ledges;
  moves_.per_second = 1 / workspace_.seconds;
  moves_.met_wall = moves_.unbounded = moves_.outrunning = moves_.has_looked = {};
  std::fill_n(block.awaited_climb, block.count, 0);
  if (constraints != nullptr) moves_.keeps_off_ledges |= constraints->pushed;
  if (constraints != nullptr || block.steering) moves_.start = block.feet;
  if (constraints != nullptr) hold_up_sunken(block);
  for (std::uint32_t slices = 0; run_slice(block, slices);) ++slices;
  change_stances(block);
  kernels_.turn(block, workspace_.seconds);
  settle_after_mesh(block, on_mesh_);
  finish_tick(block);
  return moves_;
}

void Movement::preview_arrivals(std::span<const CharacterRef> refs) {
  preview_placement(workspace_.probes,
                    movers_.where(refs, [](CharacterRef ref) { return ref[&Block::mode] != Mode::kNone; }));
}

void Movement::follow_level(Block& block) {
  const Surroundings& surroundings = *workspace_.surroundings;
  RowSet near_changes;
  const auto look_for_changes = [&] {
    if (surroundings.changes().empty()) return;
    for (std::size_t row = 0; row < block.count; ++row) {
      if (surroundings.changes().touch(surroundings_box({&block, row}))) near_changes.add(row);
    }
  };
  if (surroundings.moving().were_ever_used()) {
    has_followed_bodies_ = true;
    if (surroundings.volumes().were_ever_used()) earlier_feet_ = block.feet;
    // A base that was placed may carry its rider away from where that happened.
    look_for_changes();
    clear_spaces_.find(block, surroundings.moving().level());
    workspace_.probes.sweeper().assume_clear({block.asker, block.count}, clear_spaces_.clearings());
    const auto involved = movers_.where(block, [&](std::size_t row) {
      return clear_spaces_.doubtful().has(row) &&
             (is_crushed(block, row) ||
              (block.mode[row] != Mode::kNone && is_near_moving_body(mover_at(block, row))));
    });

    workspace_.probes.start_each(involved, meet_moving_bodies);
  }
  look_for_changes();
  near_changes.for_each([&](std::size_t row) { disturb({&block, row}); });
}

void Movement::end() const { workspace_.probes.sweeper().assume_clear({}, nullptr); }

RowSet Movement::note_unsettled_walkers(const Block& block) {
  RowSet rows;
  if (!anyone(block.count, unsettled_in(block))) return rows;
  for (std::size_t row = 0; row < block.count; ++row) {
    if (!unsettled_in(block)(row) || block.mode[row] != Mode::kWalking) continue;
    rows.add(row);
    unsettled_feet_.set(row, block.feet[row]);
  }
  return rows;
}

RowSet Movement::place_unsettled(Block& block) {
  if (!anyone(block.count, unsettled_in(block))) return {};
  return place(workspace_.probes, movers_.where(block, unsettled_in(block)));
}

// The others see it where it was, so that drop is part of its climb, for which it may have to wait.
void Movement::hold_up_sunken(Block& block) {
  sunken_.for_each([&](std::size_t row) {
    const Mover mover = mover_at(block, row).making(moves_);
    if (mover.mode() != Mode::kWalking) return;
    moves_.start.z[row] = unsettled_feet_.z[row];
    if (mover.allowed_climb(mover.feet().z) == 1) return;
    mover.await_climb(unsettled_feet_.z[row] - mover.feet().z);
    mover.put_feet(unsettled_feet_[row]);
    disturb(mover.ref());
  });
}

// Nav walking makes no sweeps, so whoever has left it may be anywhere.
void Movement::settle_after_mesh(Block& block, const RowSet& on_mesh) {
  const RowSet left = on_mesh.empty() ? on_mesh : on_mesh.without(nav_walkers_of(block));
  if (left.empty()) return;
  left.for_each([&](std::size_t row) { disturb({&block, row}); });
  place_unsettled(block);
  report_modes(block);
}

void Movement::change_stances(Block& block) {
  if (!anyone(block.count, [&](std::size_t row) { return block.crouch_down[row] | block.crouched[row]; }))
    return;
  workspace_.probes.start_each(
      movers_.where(block, [&](std::size_t row) { return wants_other_stance(block, row); }), change_stance);
}

// A slice that would skip a volume ends inside it instead, so that the volume acts.
bool Movement::begin_slice(Block& block, std::uint32_t slices_done) {
  TickState& tick = workspace_.tick;
  if (!workspace_.surroundings->volumes().were_ever_used())
    return kernels_.begin_slice(block, tick, slices_done);
  earlier_feet_ = block.feet;
  Column<float> put_off{};  // s
  for (std::size_t row = 0; row < block.count; ++row) {
    const throng_profile_def& def = block.profile[row]->def;
    float& left = tick.time_left[row];
    if (left < kLeastTime || slices_done + 1 >= def.max_slices) continue;
    const float time = time_into_thin_volume(mover_at(block, row), min(left, def.max_slice));
    if (time >= kLeastTime) put_off[row] = std::exchange(left, time) - time;
  }
  const bool has_begun = kernels_.begin_slice(block, tick, slices_done);
  for (std::size_t row = 0; row < block.count; ++row) tick.time_left[row] += put_off[row];
  return has_begun;
}

bool Movement::run_slice(Block& block, std::uint32_t slices_done) {
  const TickState& tick = workspace_.tick;
  for (Driven& driven : driven_) before_update(driven);
  if (tick.has_grip && slices_done > 0) feel_surfaces(workspace_, block);
  if (!begin_slice(block, slices_done)) return false;
  for (Driven& driven : driven_) {
    if (tick.slice[driven.row()] > 0) after_update(driven, tick.slice[driven.row()]);
  }
  carried_.add_drift(block, tick);
  moves_.clipped.fitted = moves_.clipped.hindered = moves_.clipped.meets[0] = moves_.clipped.meets[1] = {};
  if (moves_.constraints != nullptr) kernels_.clip_strides(block, tick, moves_);
  move_for_a_slice(block);
  if (moves_.constraints != nullptr) report_jostles(workspace_, block, moves_);
  report_modes(block);
  return true;
}

// A stride that was fitted among the neighbours may yet meet a stranger.
void Movement::find_outrunning_walkers(const Block& block) {
  ClippedStrides& clipped = moves_.clipped;
  (moves_.unbounded |= carried_.rows()).for_each([&](std::size_t row) {
    if (!is_grounded(block.mode[row])) return;
    const Vec3f way = flat(narrow(block.feet[row] - moves_.start[row]));
    const float stride = length((clipped.hindered.has(row) ? clipped.wanted : clipped.stride)[row]);
    if (moves_.constraints->strangers.may_be_met(row, length(way) + stride)) {
      moves_.outrunning.add(row);
      clipped.fitted.remove(row);
    } else {
      moves_.outrunning.remove(row);
    }
  });
}

void Movement::move_for_a_slice(Block& block) {
  const TickState& tick = workspace_.tick;
  std::size_t walking = 0;
  std::size_t falling = 0;
  std::size_t gliding = 0;
  if (moves_.constraints != nullptr) find_outrunning_walkers(block);
  RowSet unfinished = free_walking_.take_strides(block, moves_);
  if (!on_mesh_.empty()) unfinished = stride_within_polygons(block, unfinished, navigator_, tick, moves_);
  unfinished.for_each([&](std::size_t row) {
    const Mover mover = mover_at(block, row).making(moves_);
    if (!is_grounded(mover.mode())) {
      moves_.unbounded.add(row);
      mover.mind_strangers();
    }
    if (is_unbound(mover.mode()) || mover.placement() == Placement::kPinned) {
      keep_within_space(mover.ref());
      gliders_[gliding++] = {mover, false};
    } else if (mover.mode() == Mode::kFalling) {
      keep_within_space(mover.ref());
      begin_fall(fallers_[falling++], mover);
    } else if (mover.mode() == Mode::kNavWalking) {
      walk_on_mesh(mover, navigator_.mesh_for(mover.profile()), tick.slice[row]);
    } else if (begin_walk(walkers_[walking], mover, tick.slice[row])) {
      ++walking;
    }
  });
  cornering_.begin(block);
  walk(workspace_.probes, {walkers_, walking}, cornering_);
  cornering_.end(block);
  free_walking_.end_slice(block, moves_);
  fall(workspace_.probes, {fallers_, falling});
  glide(workspace_.probes, {gliders_, gliding});
  carried_.remove_drift(block);
  for (Driven& driven : driven_) {
    if (tick.slice[driven.row()] > 0) after_move(driven);
  }
  // Only one who has left the ground can have gone too far up or down.
  unfinished.for_each([&](std::size_t row) {
    if (moves_.allowed_climb(row, block.feet.z[row]) < 1) workspace_.tick.time_left[row] = 0;
  });

  if (!workspace_.surroundings->volumes().were_ever_used()) return;
  for (std::size_t row = 0, glider = 0; row < block.count; ++row) {
    const bool glided = glider < gliding && gliders_[glider].row() == row;
    const bool met_bank = glided && gliders_[glider].met_wall;
    if (glided) ++glider;
    if (tick.slice[row] == 0) continue;
    pass_volumes(mover_at(block, row), earlier_feet_[row], met_bank);
    update_volume(mover_at(block, row), met_bank);
  }
}

void Movement::report_modes(Block& block) {
  if (std::memcmp(block.mode, block.reported_mode, block.count) == 0) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    if (block.mode[row] != block.reported_mode[row]) report_mode(mover_at(block, row));
  }
}

void Movement::finish_tick(Block& block) {
  for (const Driven& driven : driven_) end_driving(driven);
  if (block.ride) {
    for (std::size_t row = 0; row < block.count; ++row) update_base(mover_at(block, row));
  }
  const auto has_news = [&](std::size_t row) {
    return static_cast<std::uint8_t>(block.placement[row] == Placement::kStuck) ^ block.reported_stuck[row];
  };
  if (!anyone(block.count, has_news)) return;
  for (const Mover& mover : movers_.where(block, has_news)) report_stuck(mover);
}

}  // namespace throng::engine
