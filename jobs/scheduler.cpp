#include "jobs/scheduler.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "simd/float_mode.h"

namespace throng::jobs {
namespace {

std::size_t allowed_threads(std::size_t wanted) {
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  const std::size_t limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min(wanted == 0 ? cores : wanted, limit);
}

}  // namespace

struct Scheduler::Threads {
  explicit Threads(std::size_t count) : arena(static_cast<int>(count)) {}
  tbb::task_arena arena;
};

Scheduler::Scheduler(std::size_t threads)
    : threads_(allowed_threads(threads)), tbb_(std::make_unique<Threads>(threads_)) {}

Scheduler::~Scheduler() = default;

void Scheduler::run(std::size_t count, const void* context, Call call) {
  const auto run_range = [=](std::size_t begin, std::size_t end, std::size_t worker) {
    const simd::StandardFloatMode mode;
    for (std::size_t item = begin; item < end; ++item) call(context, item, worker);
  };
  if (threads_ == 1 || count <= 1) {
    run_range(0, count, 0);
    return;
  }
  tbb_->arena.execute([&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count),
                      [&](const tbb::blocked_range<std::size_t>& range) {
                        run_range(range.begin(), range.end(),
                                  static_cast<std::size_t>(tbb::this_task_arena::current_thread_index()));
                      });
  });
}

void Scheduler::run_confined(const void* context, void (*call)(const void*)) {
  tbb_->arena.execute([=] { call(context); });
}

}  // namespace throng::jobs
