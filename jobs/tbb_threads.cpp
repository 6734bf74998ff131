// All the use that is made of oneTBB.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

#include "jobs/own_threads.h"

namespace throng::jobs {

struct OwnThreads::Arena : tbb::task_arena {
  // Left to its first use, a failure to start would make every later use wait for ever.
  explicit Arena(std::size_t count) : tbb::task_arena(static_cast<int>(count)) { initialize(); }
};

OwnThreads::OwnThreads(std::size_t wanted)
    : count_(std::min(wanted == 0 ? static_cast<std::size_t>(tbb::info::default_concurrency()) : wanted,
                      process_limit())),
      arena_(std::make_unique<Arena>(count_)) {}

OwnThreads::~OwnThreads() = default;

std::size_t OwnThreads::process_limit() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
}

// TBB allocates its tasks and starts its threads as it goes. If it cannot, the caller does the items that are
// left.
void OwnThreads::run(std::size_t items, RunRange run_range) {
  std::vector<std::uint8_t> is_done;
  std::atomic<bool> has_job_failed = false;
  const auto run_task = [&](const tbb::blocked_range<std::size_t>& range) {
    try {
      run_range(range.begin(), range.end(),
                static_cast<std::size_t>(tbb::this_task_arena::current_thread_index()));
    } catch (...) {
      has_job_failed = true;
      throw;
    }
    std::fill_n(&is_done[range.begin()], range.size(), 1);
  };
  try {
    is_done.resize(items);
    arena_->execute([&] { tbb::parallel_for(tbb::blocked_range<std::size_t>(0, items), run_task); });
  } catch (const std::exception&) {
    if (has_job_failed) throw;
    for (std::size_t item = 0; item < items; ++item) {
      if (is_done.empty() || is_done[item] == 0) run_range(item, item + 1, 0);
    }
  }
}

void OwnThreads::confine(Borrowed<> job) { arena_->execute(job); }

std::shared_ptr<void> allow_threads(std::size_t threads) {
  if (threads <= OwnThreads::process_limit()) return nullptr;
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace throng::jobs
