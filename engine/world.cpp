#include "engine/world.h"

#include <algorithm>

#include "engine/animation/kernels.h"
#include "engine/block_stepper.h"
#include "engine/host_queries.h"
#include "engine/movement/events.h"

namespace throng::engine {

World::World(simd::Backend backend, std::size_t threads, jobs::HostThreads host_threads,
             std::shared_ptr<FixedLevel> level)
    : backend_(backend), scheduler_(threads, host_threads), surroundings_(std::move(level)), grid_(backend) {
  for (std::size_t i = 0; i < scheduler_.threads(); ++i)
    steppers_.push_back(std::make_unique<BlockStepper>(surroundings_, grid_, navigator_, backend));
}

World::~World() = default;

const Profile& World::add_profile(const throng_profile_def& def) {
  auto profile = std::make_unique<Profile>(def, static_cast<std::uint32_t>(profiles_.size() + 1));
  characters_.provide_for(*profile);
  grid_.admit(*profile);
  return *profiles_.emplace_back(std::move(profile));
}

void World::provide_navigation(const Profile& profile) {
  characters_.provide_steering();
  navigator_.provide_for(profile);
}

void World::bake_navigation(Progress progress) {
  for (const collision::Box& box : surroundings_.fixed_changes()) navigator_.outdate(box);
  surroundings_.fixed_changes().clear();
  navigator_.update(surroundings_.fixed().bodies, scheduler_, progress);
}

const Profile* World::find_profile(std::uint32_t number) const {
  return number >= 1 && number <= profiles_.size() ? profiles_[number - 1].get() : nullptr;
}

// Calls `job(first, count, stepper)` for runs of at most a block's length.
template <class Job>
void World::for_each_run(std::size_t items, const Job& job) {
  const std::shared_lock using_cells(surroundings_.fixed().in_use);
  drop_outdated_hints();
  scheduler_.for_each((items + kBlockLanes - 1) / kBlockLanes, [&](std::size_t run, std::size_t worker) {
    job(run * kBlockLanes, std::min(kBlockLanes, items - run * kBlockLanes), *steppers_[worker]);
  });
}

void World::receive(std::span<const Seat> arrivals) {
  for_each_run(arrivals.size(), [&](std::size_t first, std::size_t count, BlockStepper& stepper) {
    stepper.preview_arrivals(arrivals.subspan(first, count));
  });
}

void World::sweep(std::span<const throng_query> queries, throng_hit* hits) {
  for_each_run(queries.size(), [&](std::size_t first, std::size_t count, BlockStepper& stepper) {
    answer_host_queries(stepper.quiet_workspace(), queries.subspan(first, count), hits + first);
  });
}

void World::move(std::span<const HostMove> moves) {
  for_each_run(moves.size(), [&](std::size_t first, std::size_t count, BlockStepper& stepper) {
    make_host_moves(stepper.quiet_workspace(), moves.subspan(first, count));
  });
}

void World::solve_legs(std::span<const throng_leg> legs, throng_leg_pose* poses) {
  for_each_run(legs.size(), [&](std::size_t first, std::size_t count, BlockStepper& /*stepper*/) {
    animation_kernels(backend_).solve_legs(&legs[first], count, kUp, poses + first);
  });
}

void World::begin_step(double seconds, std::size_t event_lists) {
  bake_navigation({});
  grid_.build(characters_, scheduler_);
  events_.start(event_lists);
  surroundings_.begin_step(seconds);
}

void World::step_blocks(Characters& characters, double seconds, std::size_t first_list, int halves) {
  for_each_run(characters.size(), [&](std::size_t first, std::size_t /*count*/, BlockStepper& stepper) {
    const std::size_t block = first / kBlockLanes;
    stepper.step(characters.block(block), static_cast<float>(seconds), events_.of_block(first_list + block),
                 static_cast<BlockStepper::Halves>(halves));
  });
}

void World::step(double seconds) {
  keep_sorted();
  begin_step(seconds, characters_.block_count());
  step_blocks(characters_, seconds, 0, BlockStepper::kWholeTick);
  end_step(characters_.block_count());
  emit(seconds);
}

// The kernels take whole blocks, so the chosen are moved to blocks of their own for the while.
template <class Job>
void World::while_lent(std::span<const Seat> seats, const Job& job) {
  characters_.lend(seats, spare_);
  try {
    job();
  } catch (...) {
    Characters::take_back(seats, spare_);
    throw;
  }
  Characters::take_back(seats, spare_);
}

void World::step_some(double seconds, std::span<const Seat> seats) {
  const std::size_t first_list = characters_.block_count();
  const std::size_t lists = first_list + (seats.size() + kBlockLanes - 1) / kBlockLanes;
  begin_step(seconds, lists);
  const bool level_changes = surroundings_.moving().any_moves() || !surroundings_.changes().empty();
  if (level_changes) step_blocks(characters_, seconds, 0, BlockStepper::kFollowLevel);
  while_lent(seats, [&] {
    step_blocks(spare_, seconds, first_list, level_changes ? BlockStepper::kMove : BlockStepper::kWholeTick);
  });
  end_step(lists);
}

void World::begin_replay() {
  bake_navigation({});
  grid_.build(characters_, scheduler_);
}

void World::replay(double seconds, Seat seat) {
  seat.set(&Block::previous_feet, seat[&Block::feet]);
  seat[&Block::previous_yaw] = seat[&Block::yaw];
  std::vector<throng_event> unheard;
  while_lent({&seat, 1}, [&] {
    for_each_run(1, [&](std::size_t /*first*/, std::size_t /*count*/, BlockStepper& stepper) {
      stepper.step(spare_.block(0), static_cast<float>(seconds), unheard, BlockStepper::kMove);
    });
  });
}

// A smaller crowd fits in the cache however it is stored.
void World::keep_sorted() {
  constexpr std::size_t kLeastSorted = 4096;
  constexpr std::size_t kStepsBetweenSorts = 256;
  const bool has_grown = characters_.size() > size_when_sorted_ + size_when_sorted_ / 4;
  if (characters_.size() < kLeastSorted || (++steps_since_sorted_ < kStepsBetweenSorts && !has_grown)) return;
  characters_.sort_by_place(scheduler_);
  size_when_sorted_ = characters_.size();
  steps_since_sorted_ = 0;
}

// Leavers go in order of index, since that decides which handles are given out next.
void World::end_step(std::size_t event_lists) {
  surroundings_.end_step();
  if (!navigator_.is_in_use()) return;
  std::vector<throng_character> leavers;
  for (std::size_t block = 0; block < event_lists; ++block) {
    // Arrivals are the last events of a block.
    const std::vector<throng_event>& events = events_.of_block(block);
    for (auto event = events.rbegin(); event != events.rend() && event->kind >= THRONG_EVENT_ARRIVED;
         ++event) {
      if (event->kind == THRONG_EVENT_REMOVED) leavers.push_back(event->character);
    }
  }
  std::ranges::sort(leavers, {}, &throng_character::index);
  for (const throng_character leaver : leavers) characters_.remove(leaver);
}

void World::emit(double seconds) {
  std::vector<Seat> emitted;
  for (std::uint32_t number = 1; number <= emitters_.size(); ++number) {
    const std::size_t first = emitted.size();
    emitters_[number - 1].emit(seconds, grid_, characters_, emitted);
    receive(std::span(emitted).subspan(first));
    for (const Seat& seat : std::span(emitted).subspan(first)) {
      seat[&Block::reported_mode] = seat[&Block::mode];
      Workspace& workspace = steppers_[0]->quiet_workspace();
      workspace.events = &events_.of_world();
      report(Mover(seat, workspace), THRONG_EVENT_EMITTED)->id = number;
    }
  }
}

std::span<const throng_character> World::moved() {
  characters_.list_moved(moved_);
  return moved_;
}

void World::drop_outdated_hints() {
  const collision::CellCache* cells = surroundings_.scenery().cells;
  if (cells == nullptr || cells->epoch() == cell_epoch_) return;
  cell_epoch_ = cells->epoch();
  for (const Characters* store : {&characters_, &spare_}) {
    for (std::size_t i = 0; i < store->block_count(); ++i) {
      for (collision::Asker& asker : store->block(i).asker) asker.recent = &collision::kNoCell;
    }
  }
}

}  // namespace throng::engine
