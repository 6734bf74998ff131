#include "engine/world.h"

#include <algorithm>

#include "engine/animation/kernels.h"
#include "engine/block_stepper.h"
#include "engine/host_queries.h"

namespace throng::engine {

World::World(simd::Backend backend, std::size_t threads, std::size_t cache_bytes)
    : backend_(backend), scheduler_(threads), surroundings_(cache_bytes) {
  for (std::size_t i = 0; i < scheduler_.threads(); ++i)
    steppers_.push_back(std::make_unique<BlockStepper>(surroundings_, backend));
}

World::~World() = default;

const Profile& World::add_profile(const throng_profile_def& def) {
  characters_.provide_for(def);
  return *profiles_.emplace_back(
      std::make_unique<Profile>(def, static_cast<std::uint32_t>(profiles_.size() + 1)));
}

const Profile* World::find_profile(std::uint32_t number) const {
  return number >= 1 && number <= profiles_.size() ? profiles_[number - 1].get() : nullptr;
}

// Calls `job(first, count, stepper)` for runs of at most a block's length.
template <class Job>
void World::for_each_run(std::size_t items, const Job& job) {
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

void World::step(double seconds) {
  events_.start(characters_.block_count());
  surroundings_.begin_step(seconds);
  for_each_run(characters_.size(), [&](std::size_t first, std::size_t /*count*/, BlockStepper& stepper) {
    const std::size_t block = first / kBlockLanes;
    stepper.step(characters_.block(block), static_cast<float>(seconds), events_.of_block(block));
  });
  surroundings_.end_step();
}

std::span<const throng_character> World::moved() {
  characters_.list_moved(moved_);
  return moved_;
}

void World::drop_outdated_hints() {
  const collision::CellCache* cells = surroundings_.scenery().cells;
  if (cells == nullptr || cells->epoch() == cell_epoch_) return;
  cell_epoch_ = cells->epoch();
  for (std::size_t i = 0; i < characters_.block_count(); ++i) {
    for (collision::Asker& asker : characters_.block(i).asker) asker.recent = nullptr;
  }
}

}  // namespace throng::engine
