#include "engine/world.h"

#include <algorithm>

#include "engine/host_queries.h"
#include "engine/movement/block_stepper.h"

namespace throng::engine {
namespace {

// A full cache is emptied so that it follows the crowd, but seldom, in case the crowd needs more than fits.
constexpr std::uint32_t kStepsBetweenFlushes = 256;

// Calls `job(first, count, worker)` for runs of at most a block's length.
template <class Job>
void for_each_run(jobs::Scheduler& scheduler, std::size_t items, const Job& job) {
  scheduler.for_each((items + kBlockLanes - 1) / kBlockLanes, [&](std::size_t run, std::size_t worker) {
    job(run * kBlockLanes, std::min(kBlockLanes, items - run * kBlockLanes), worker);
  });
}

}  // namespace

World::World(simd::Backend backend, std::size_t threads, std::size_t cache_bytes)
    : backend_(backend), scheduler_(threads) {
  if (cache_bytes > 0) cells_.emplace(level_, cache_bytes);
  for (std::size_t i = 0; i < scheduler_.threads(); ++i) {
    steppers_.push_back(std::make_unique<BlockStepper>(
        collision::Sweeper(level_, cells_ ? &*cells_ : nullptr, backend), backend));
  }
}

World::~World() = default;

std::uint32_t World::add_body(collision::Mesh mesh) {
  const std::uint32_t body = level_.add(std::move(mesh));
  level_changed_ = true;
  return body;
}

const Profile& World::add_profile(const throng_profile_def& def) {
  return *profiles_.emplace_back(
      std::make_unique<Profile>(def, static_cast<std::uint32_t>(profiles_.size() + 1)));
}

const Profile* World::find_profile(std::uint32_t number) const {
  return number >= 1 && number <= profiles_.size() ? profiles_[number - 1].get() : nullptr;
}

void World::receive(std::span<const Seat> arrivals) {
  commit_level();
  for_each_run(scheduler_, arrivals.size(), [&](std::size_t first, std::size_t count, std::size_t worker) {
    steppers_[worker]->preview_arrivals(arrivals.subspan(first, count));
  });
}

void World::sweep(std::span<const throng_query> queries, throng_hit* hits) {
  commit_level();
  for_each_run(scheduler_, queries.size(), [&](std::size_t first, std::size_t count, std::size_t worker) {
    answer_host_queries(steppers_[worker]->probes(), level_, queries.subspan(first, count), hits + first);
  });
}

void World::step(float seconds) {
  commit_level();
  if (cells_ && cells_->is_full() && ++steps_with_full_cache_ >= kStepsBetweenFlushes) forget_cells();
  scheduler_.for_each(characters_.block_count(), [&](std::size_t block, std::size_t worker) {
    steppers_[worker]->step(characters_.block(block), seconds);
  });
}

void World::commit_level() {
  if (!level_changed_) return;
  level_.commit(scheduler_);
  forget_cells();
  for (std::size_t i = 0; i < characters_.block_count(); ++i) {
    Block& block = characters_.block(i);
    std::replace_if(
        block.placement, block.placement + block.count,
        [](Placement placement) { return placement != Placement::kArrived; }, Placement::kDisturbed);
  }
  level_changed_ = false;
}

void World::forget_cells() {
  if (!cells_) return;
  for (std::size_t i = 0; i < characters_.block_count(); ++i)
    std::fill_n(characters_.block(i).cell, kBlockLanes, nullptr);
  cells_->clear();
  steps_with_full_cache_ = 0;
}

}  // namespace throng::engine
