#include "engine/world/world.h"

#include <algorithm>

#include "engine/animation/kernels.h"

#include "engine/world/block_stepper.h"
#include "engine/world/host_queries.h"

namespace throng::engine {
namespace {

// Several times what a thread's scratch memory comes to in an ordinary level.
std::size_t reserve_bytes(std::size_t threads) { return (4 + threads) << 20; }

}  // namespace

World::World(simd::Backend backend, std::size_t threads, jobs::HostThreads host_threads,
             std::shared_ptr<FixedLevel> level, std::shared_ptr<TileStore> tiles)
    : backend_(backend),
      scheduler_(threads, host_threads),
      reserve_(reserve_bytes(scheduler_.threads())),
      surroundings_(std::move(level)),
      crowd_(backend, surroundings_.fixed().cells.has_value()),
      navigator_(surroundings_, std::move(tiles)) {
  for (std::size_t i = 0; i < scheduler_.threads(); ++i)
    steppers_.push_back(std::make_unique<BlockStepper>(surroundings_, characters_, crowd_, gates_, navigator_,
                                                       planner_, backend));
}

World::~World() = default;

void World::join(jobs::Peers& peers, std::function<bool(const Vec3d&)> is_own) {
  crowd_.join(peers);
  peers_ = &peers;
  is_own_ = std::move(is_own);
}

Population World::count_population() {
  if (peers_->is_alone()) return {characters_, *peers_, characters_.size()};
  struct Holding {
    std::size_t size;
    Characters::Tables tables;
  };
  std::size_t size = 0;
  for (const Holding& each : peers_->poll(Holding{characters_.size(), characters_.tables()})) {
    size += each.size;
    characters_.provide(each.tables);
  }
  return {characters_, *peers_, size};
}

std::uint64_t World::hash() const {
  constexpr std::uint64_t kOfNobody =
      0x9E3779B97F4A7C15U;  // so that it is not taken for a hash that was never set
  return kOfNobody + peers_->total(characters_.hash());
}

const Profile& World::add_profile(const throng_profile_def& def) {
  auto profile = std::make_unique<Profile>(def, static_cast<std::uint32_t>(profiles_.size() + 1));
  characters_.provide({false, profile->steers(), def.foot_ik, def.locomotion});
  navigator_.admit(*profile);
  crowd_.admit(*profiles_.emplace_back(std::move(profile)));
  return *profiles_.back();
}

void World::replace_route(std::uint32_t number, Route route) {
  navigator_.replace_route(number, std::move(route));
  planner_.forget_fields_of(number);
  for (std::size_t place = 0; place < characters_.size(); ++place) {
    const CharacterRef ref = characters_.ref_at(place);
    if (ref.get(&Steering::route) != number) continue;
    ref.block->steering->set_goal(ref.row, navigator_.living(number));
    characters_.mark_changed(ref);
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

void World::cast(const HostQueries& asked, throng_hit* hits) {
  if (asked.among != THRONG_AMONG_BODIES) character_tree_.renew(characters_);
  for_each_run(asked.queries.size(), [&](std::size_t first, std::size_t count, BlockStepper& stepper) {
    cast_host_queries(stepper.quiet_workspace(), {characters_, character_tree_}, asked.part(first, count),
                      hits + first);
  });
}

// Calls `job(first, count, workspace, characters, touches)` for runs, and joins their touches.
template <class Job>
std::vector<throng_touch> World::list_in_runs(std::size_t items, const Job& job) {
  std::vector<std::vector<throng_touch>> runs((items + kBlockRows - 1) / kBlockRows);
  for_each_run(items, [&](std::size_t first, std::size_t count, BlockStepper& stepper) {
    CharacterQueries among(characters_, character_tree_);
    job(first, count, stepper.quiet_workspace(), among, runs[first / kBlockRows]);
  });
  std::vector<throng_touch> all;
  for (const std::vector<throng_touch>& run : runs) all.insert(all.end(), run.begin(), run.end());
  return all;
}

std::vector<throng_touch> World::overlap(const HostQueries& asked, std::uint32_t* counts) {
  if (asked.among != THRONG_AMONG_BODIES) character_tree_.renew(characters_);
  return list_in_runs(asked.queries.size(), [&](std::size_t first, std::size_t count, Workspace& workspace,
                                                CharacterQueries& among, auto& touches) {
    list_touches(workspace, among, asked.part(first, count), counts + first, touches);
  });
}

std::vector<throng_touch> World::find_nearest(std::span<const Vec3d> points, const throng_character* ignored,
                                              const CharacterQueries::Range& range, std::uint32_t* counts) {
  character_tree_.renew(characters_);
  return list_in_runs(points.size(), [&](std::size_t first, std::size_t count, Workspace& /*workspace*/,
                                         CharacterQueries& among, auto& touches) {
    for (std::size_t i = first; i < first + count; ++i) {
      const std::size_t before = touches.size();
      among.find_nearest(points[i], range, ignored == nullptr ? throng_character{} : ignored[i], touches);
      counts[i] = static_cast<std::uint32_t>(touches.size() - before);
    }
  });
}

void World::move(std::span<const HostMove> moves) {
  commit([&] {
    for (const HostMove& move : moves) characters_.mark_changed(move.ref);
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
  crowd_.forget();
  characters_.mark_all_stepped();
  events_.begin(0);
}

// It changes nothing that the host can see.
void World::prepare_crowd(std::size_t more) {
  // Another world may have put them in a level that they share.
  characters_.provide({.ride = surroundings_.has_had_surfaces()});
  for (const auto& stepper : steppers_) stepper->prepare();
  crowd_.make_room(characters_.size() + more, threads());
  crowd_.publish_changes(characters_, scheduler_);
}

void World::begin_step(const Population& everyone, double seconds, std::size_t lists, Planner::Some some) {
  surroundings_.tidy_cells();
  events_.begin(lists);
  for (const auto& stepper : steppers_) {
    stepper->leavers().clear();
    stepper->gatekeeper().forget();
  }
  surroundings_.history().note_use(surroundings_.fingerprint());
  surroundings_.moving().begin_step(seconds, some.has_value());
  navigator_.catch_up();
  navigator_.locate_quarries(everyone);
  planner_.begin_step(everyone, some, seconds, scheduler_);
}

// `tick.homes` is of all the blocks.
void World::step_blocks(Characters& characters, const Tick& tick, std::size_t first_list) {
  for_each_run(characters.size(), [&](std::size_t first, std::size_t count, BlockStepper& stepper) {
    const std::size_t block = first / kBlockRows;
    stepper.step(characters.block(block),
                 {tick.seconds, tick.halves, &events_.open(first_list + block),
                  tick.homes.empty() ? tick.homes : tick.homes.subspan(first, count),
                  block + 1 < characters.block_count() ? &characters.block(block + 1) : nullptr});
  });
}

void World::step(double seconds) {
  keep_sorted();
  const Population everyone = count_population();

  std::size_t due = 0;
  for (const Emitter& emitter : emitters_) due += emitter.most_due(seconds);
  due = std::min(due, THRONG_MAX_CHARACTERS - everyone.size);
  characters_.reserve(due);
  std::vector<CharacterRef> added;
  added.reserve(due);
  prepare_crowd(due);
  crowd_.publish_ghosts(everyone.size, scheduler_);
  const std::size_t blocks = characters_.block_count();
  events_.make_room(blocks + 1);
  commit([&] {
    const Tick tick{static_cast<float>(seconds), Tick::kWhole};
    begin_step(everyone, seconds, blocks + 1, std::nullopt);
    step_blocks(characters_, tick, 0);
    crowd_.answer_peers();
    characters_.mark_all_stepped();
    Reports& last = events_.open(blocks);
    end_step(seconds, std::nullopt, true, last);
    crowd_.publish_tick(characters_, scheduler_, tick.seconds >= kLeastTime);
    if (seconds >= kLeastTime) emit(seconds, due, added, last);
  });
}

// The kernels take whole blocks, so the chosen are moved to blocks of their own for the while.
template <class Job>
void World::while_lent(std::span<const CharacterRef> refs, const Job& job) {
  characters_.lend(refs, spare_);
  for (const CharacterRef& ref : refs) characters_.mark_changed(ref);
  try {
    job();
  } catch (...) {
    Characters::take_back(refs, spare_);
    throw;
  }
  Characters::take_back(refs, spare_);
}

void World::step_some(double seconds, std::span<const CharacterRef> refs) {
  if (refs.size() == characters_.size()) return step(seconds);
  const std::size_t borrowed_blocks = (refs.size() + kBlockRows - 1) / kBlockRows;

  prepare_crowd(0);
  events_.make_room(characters_.block_count() + borrowed_blocks + 1);
  spare_.make_room_like(characters_, refs.size());
  gates_.make_room(characters_.slots().size());
  commit([&] {
    begin_step(count_population(), seconds, borrowed_blocks + 1, refs);
    const bool level_changes = surroundings_.moving().any_moves() || !surroundings_.changes().empty();
    const std::size_t first_list = level_changes ? characters_.block_count() : 0;
    if (level_changes) {
      events_.begin(first_list + borrowed_blocks + 1);
      step_blocks(characters_, {static_cast<float>(seconds), Tick::kFollowLevel}, 0);
      characters_.mark_all_changed();
    }
    while_lent(refs, [&] {
      step_blocks(spare_,
                  {static_cast<float>(seconds), level_changes ? Tick::kOwnMove : Tick::kWhole, nullptr, refs},
                  first_list);
    });
    end_step(seconds, refs, level_changes, events_.open(first_list + borrowed_blocks));
  });
}

void World::replace(CharacterRef ref, CharacterRef by) {
  move_character(ref, by);
  characters_.mark_changed(ref);
}

void World::replay(double seconds, double age, CharacterRef ref) {
  prepare_crowd(0);
  navigator_.catch_up();
  navigator_.locate_quarries(count_population());
  planner_.begin_replay(seconds);
  ref.set(&Block::previous_feet, ref[&Block::feet]);
  ref[&Block::previous_yaw] = ref[&Block::yaw];
  while_lent({&ref, 1}, [&] {
    for_each_run(1, [&](std::size_t /*first*/, std::size_t /*count*/, BlockStepper& stepper) {
      Tick tick{static_cast<float>(seconds), Tick::kOwnMove, nullptr, {&ref, 1}};
      // The middle of the move, since turns begin at its ends.
      tick.replayed_at = gates_.now() - age + seconds / 2;
      stepper.step(spare_.block(0), tick);
      stepper.gatekeeper().forget();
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

// The order in which leavers go decides which handles are given out next.
void World::end_step(double seconds, Planner::Some some, bool others_moved, Reports& reports) {
  surroundings_.end_step();
  if (!triggers_.are_idle()) triggers_.report_visits(characters_, some, others_moved, scheduler_, reports);
  if (!gates_.empty() && static_cast<float>(seconds) >= kLeastTime) {
    gates_.forget_bids();
    for (const auto& stepper : steppers_) gates_.take(stepper->gatekeeper().bids());
    gates_.pool_bids(*peers_);
    if (some) {
      gates_.end_step(seconds, *some);
    } else {
      gates_.end_step(seconds);
    }
  }
  jobs::List<throng_character> leavers;
  for (const auto& stepper : steppers_)
    leavers.insert(leavers.end(), stepper->leavers().begin(), stepper->leavers().end());
  std::ranges::sort(leavers, {},
                    [&](throng_character leaver) { return characters_.ref_of(leaver)[&Block::id]; });
  for (const throng_character leaver : leavers) characters_.remove(leaver);
}

void World::emit(double seconds, std::size_t room, std::vector<CharacterRef>& added, Reports& reports) {
  Emitter::Site site{characters_, crowd_, scheduler_, *peers_, room};
  for (std::uint32_t number = 1; number <= emitters_.size(); ++number) {
    added.clear();
    Emitter& emitter = emitters_[number - 1];
    auto serial = static_cast<std::uint32_t>(emitter.state.count);
    emitter.emit(seconds, navigator_.living(emitter.def().route.number), site, added);
    jobs::List<throng_character> for_peers;
    receive(added);
    for (const CharacterRef& ref : added) {
      ref[&Block::reported_mode] = ref[&Block::mode];
      characters_.mark_changed(ref);
      if (is_own_ && !is_own_(ref[&Block::feet])) {
        for_peers.push_back(ref[&Block::handle]);
      } else {
        throng_event& event = *report(&reports, *ref.block, ref.row, THRONG_EVENT_EMITTED);
        event.id = number;
        event.serial = serial;
      }
      ++serial;
    }
    for (const throng_character character : for_peers) characters_.remove(character);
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
