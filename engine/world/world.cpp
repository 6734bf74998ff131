#include "engine/world/world.h"

#include <algorithm>

#include "engine/animation/kernels.h"
#include "engine/movement/reports.h"
#include "engine/world/block_stepper.h"
#include "engine/world/host_queries.h"

namespace throng::engine {
namespace {

// Several times what a thread's scratch memory comes to in an ordinary level.
std::size_t reserve_bytes(std::size_t threads) { return (4 + threads) << 20; }

}  // namespace

World::World(simd::Backend backend, std::size_t threads, jobs::HostThreads host_threads,
             std::shared_ptr<FixedLevel> level)
    : backend_(backend),
      scheduler_(threads, host_threads),
      reserve_(reserve_bytes(scheduler_.threads())),
      surroundings_(std::move(level)),
      grid_(backend) {
  for (std::size_t i = 0; i < scheduler_.threads(); ++i)
    steppers_.push_back(std::make_unique<BlockStepper>(surroundings_, grid_, navigator_, backend));
}

World::~World() = default;

const Profile& World::add_profile(const throng_profile_def& def) {
  auto profile = std::make_unique<Profile>(def, static_cast<std::uint32_t>(profiles_.size() + 1));
  characters_.provide_for(*profile);
  grid_.admit(*profiles_.emplace_back(std::move(profile)));
  return *profiles_.back();
}

void World::provide_navigation(const Profile& profile) {
  characters_.provide_steering();
  navigator_.provide_for(profile, surroundings_.fixed().bodies);
}

void World::update_navigation(Progress progress) {
  for (const collision::Box& box : surroundings_.fixed_changes()) navigator_.outdate(box);
  surroundings_.fixed_changes().clear();
  navigator_.update(surroundings_.fixed().bodies, scheduler_, progress);
}

void World::bake_navigation(Progress progress, const Profile* also) {
  const auto bake = [&] {
    Navigator::Trial trial(navigator_);
    if (also != nullptr) provide_navigation(*also);
    update_navigation(progress);
    trial.keep();
  };
  try {
    bake();
  } catch (const Refusal& refusal) {
    // A mesh that has outgrown its limits must not stop a world in which nobody needs it any more.
    if (refusal.status() != THRONG_INVALID_ARGUMENT) throw;
    drop_unused_navigation();
    bake();
  }
}

const Profile* World::find_profile(std::uint32_t number) const {
  return number >= 1 && number <= profiles_.size() ? profiles_[number - 1].get() : nullptr;
}

// Calls `job(first, count, stepper)` for runs of at most a block's length.
template <class Job>
void World::for_each_run(std::size_t items, const Job& job) {
  const std::shared_lock using_cells(surroundings_.fixed().in_use);
  drop_outdated_hints();
  scheduler_.for_each((items + kBlockRows - 1) / kBlockRows, [&](std::size_t run, std::size_t worker) {
    job(run * kBlockRows, std::min(kBlockRows, items - run * kBlockRows), *steppers_[worker]);
  });
}

void World::receive(std::span<const CharacterRef> arrivals) {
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
  commit([&] {
    for_each_run(moves.size(), [&](std::size_t first, std::size_t count, BlockStepper& stepper) {
      make_host_moves(stepper.quiet_workspace(), moves.subspan(first, count));
    });
  });
}

void World::solve_legs(std::span<const throng_leg> legs, throng_leg_pose* poses) {
  for_each_run(legs.size(), [&](std::size_t first, std::size_t count, BlockStepper& /*stepper*/) {
    animation_kernels(backend_).solve_legs(&legs[first], count, kUp, poses + first);
  });
}

void World::mend_everyone() {
  for (std::size_t place = 0; place < characters_.size(); ++place) mend(characters_.ref_at(place));
  events_.clear();
}

void World::drop_unused_navigation() {
  std::vector<bool> is_needed(profiles_.size() + 1);
  for (std::size_t place = 0; place < characters_.size(); ++place) {
    const CharacterRef ref = characters_.ref_at(place);
    if (navigates(ref)) is_needed[ref[&Block::profile]->number] = true;
  }
  for (const Emitter& emitter : emitters_) {
    if (emitter.def().route.number != 0) is_needed[emitter.def().profile.number] = true;
  }
  navigator_.keep_only(is_needed);
}

void World::prepare_navigation() {
  bake_navigation();
  if (!navigator_.is_in_use()) return;
  for (const auto& stepper : steppers_) stepper->wayfinder().prepare_searches();
  if (navigator_.has_every_field()) return;
  scheduler_.for_each(characters_.block_count(), [&](std::size_t block, std::size_t worker) {
    steppers_[worker]->wayfinder().make_fields(characters_.block(block));
  });
}

// It changes nothing that the host can see.
void World::prepare_step(std::size_t event_lists) {
  prepare_navigation();
  grid_.build(characters_, scheduler_);
  events_.make_room(event_lists);
  surroundings_.tidy_cells();
}

void World::begin_step(double seconds) {
  events_.clear();
  for (const auto& stepper : steppers_) stepper->wayfinder().leavers().clear();
  surroundings_.moving().begin_step(seconds);
}

void World::step_blocks(Characters& characters, double seconds, std::size_t first_list, int halves) {
  for_each_run(characters.size(), [&](std::size_t first, std::size_t /*count*/, BlockStepper& stepper) {
    const std::size_t block = first / kBlockRows;
    stepper.step(characters.block(block), static_cast<float>(seconds), events_.of_block(first_list + block),
                 static_cast<BlockStepper::Halves>(halves));
  });
}

void World::step(double seconds) {
  keep_sorted();
  prepare_step(characters_.block_count());
  std::size_t due = 0;
  for (const Emitter& emitter : emitters_) due += emitter.most_due(seconds);
  due = std::min(due, THRONG_MAX_CHARACTERS - characters_.size());
  characters_.reserve(due);
  Newcomers newcomers;
  newcomers.refs.reserve(due);
  commit([&] {
    begin_step(seconds);
    step_blocks(characters_, seconds, 0, BlockStepper::kWholeTick);
    end_step();
    if (seconds >= kLeastTime) emit(seconds, newcomers);
  });
}

// The kernels take whole blocks, so the chosen are moved to blocks of their own for the while.
template <class Job>
void World::while_lent(std::span<const CharacterRef> refs, const Job& job) {
  characters_.lend(refs, spare_);
  try {
    job();
  } catch (...) {
    Characters::take_back(refs, spare_);
    throw;
  }
  Characters::take_back(refs, spare_);
}

void World::step_some(double seconds, std::span<const CharacterRef> refs) {
  const std::size_t first_list = characters_.block_count();
  prepare_step(first_list + (refs.size() + kBlockRows - 1) / kBlockRows);
  spare_.make_room_like(characters_, refs.size());
  commit([&] {
    begin_step(seconds);
    const bool level_changes = surroundings_.moving().any_moves() || !surroundings_.changes().empty();
    if (level_changes) step_blocks(characters_, seconds, 0, BlockStepper::kFollowLevel);
    while_lent(refs, [&] {
      step_blocks(spare_, seconds, first_list,
                  level_changes ? BlockStepper::kMove : BlockStepper::kWholeTick);
    });
    end_step();
  });
}

void World::begin_replay() {
  update_navigation({});
  grid_.build(characters_, scheduler_);
}

void World::replay(double seconds, CharacterRef ref) {
  ref.set(&Block::previous_feet, ref[&Block::feet]);
  ref[&Block::previous_yaw] = ref[&Block::yaw];
  jobs::List<throng_event> unheard;
  while_lent({&ref, 1}, [&] {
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
  try {
    characters_.sort_by_place(scheduler_);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): sorting only saves time
  }
  size_when_sorted_ = characters_.size();
  steps_since_sorted_ = 0;
}

// Leavers go in order of index, since that decides which handles are given out next.
void World::end_step() {
  surroundings_.end_step();
  jobs::List<throng_character> leavers;
  for (const auto& stepper : steppers_)
    leavers.insert(leavers.end(), stepper->wayfinder().leavers().begin(),
                   stepper->wayfinder().leavers().end());
  std::ranges::sort(leavers, {}, &throng_character::index);
  for (const throng_character leaver : leavers) characters_.remove(leaver);
}

void World::emit(double seconds, Newcomers& newcomers) {
  for (std::uint32_t number = 1; number <= emitters_.size(); ++number) {
    const std::size_t first = newcomers.refs.size();
    emitters_[number - 1].emit(seconds, grid_, characters_, newcomers);
    const std::span<const CharacterRef> emitted = std::span(newcomers.refs).subspan(first);
    receive(emitted);
    for (const CharacterRef& ref : emitted) {
      ref[&Block::reported_mode] = ref[&Block::mode];
      Workspace& workspace = steppers_[0]->quiet_workspace();
      workspace.events = &events_.of_world();
      report(Mover(ref, workspace), THRONG_EVENT_EMITTED)->id = number;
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
  for (const Characters* store : {&characters_, &spare_, &uncorrected_}) {
    for (std::size_t i = 0; i < store->block_count(); ++i) {
      for (collision::Asker& asker : store->block(i).asker) asker.recent = &collision::kNoCell;
    }
  }
}

}  // namespace throng::engine
