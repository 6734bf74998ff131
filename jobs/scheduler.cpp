#include "jobs/scheduler.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <stdexcept>
#include <vector>

#include "jobs/reserve.h"
#include "simd/float_mode.h"

namespace throng::jobs {
namespace {

std::size_t allowed_threads(std::size_t wanted) {
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return std::min(wanted == 0 ? cores : wanted, Scheduler::process_limit());
}

// No exception may pass through the host's code.
template <class RunRange>
void run_on_host(const HostThreads& host, std::size_t workers, std::size_t count, const RunRange& run_range) {
  struct Work {
    const RunRange& run_range;
    std::size_t workers, count;
    std::atomic<std::size_t> done = 0;
    std::atomic_flag has_failed{};
    std::exception_ptr failure{};
  } work{run_range, workers, count};
  const auto job = [](void* context, std::size_t begin, std::size_t end, std::uint32_t worker) noexcept {
    Work& shared = *static_cast<Work*>(context);
    try {
      if (worker >= shared.workers || begin > end || end > shared.count)
        throw std::runtime_error("parallel_for gave a worker or an item that is out of range");
      shared.run_range(begin, end, worker);
      shared.done += end - begin;
    } catch (...) {
      if (!shared.has_failed.test_and_set()) shared.failure = std::current_exception();
    }
  };
  host.parallel_for(host.context, job, &work, count);
  if (work.failure) std::rethrow_exception(work.failure);
  if (work.done != count) throw std::runtime_error("parallel_for did not cover each item once");
}

// TBB allocates its tasks and starts its threads as it goes. If it cannot, the caller does the items that are
// left.
template <class RunRange>
void run_on_tbb(tbb::task_arena& arena, std::size_t count, const RunRange& run_range) {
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
    is_done.resize(count);
    arena.execute([&] { tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), run_task); });
  } catch (const std::exception&) {
    if (has_job_failed) throw;
    for (std::size_t item = 0; item < count; ++item) {
      if (is_done.empty() || is_done[item] == 0) run_range(item, item + 1, 0);
    }
  }
}

}  // namespace

struct Scheduler::Threads {
  // Left to its first use, a failure to start would make every later use wait for ever.
  explicit Threads(std::size_t count) : arena(static_cast<int>(count)) { arena.initialize(); }
  tbb::task_arena arena;
};

Scheduler::Scheduler(std::size_t threads, HostThreads host)
    : host_(host),
      threads_(host.parallel_for != nullptr ? threads : allowed_threads(threads)),
      tbb_(std::make_unique<Threads>(host.parallel_for != nullptr ? 1 : threads_)) {}

Scheduler::~Scheduler() = default;

void Scheduler::run(std::size_t count, const void* context, Call call) {
  const auto run_range = [=, reserve = Reserve::in_use()](std::size_t begin, std::size_t end,
                                                          std::size_t worker) {
    const simd::StandardFloatMode mode;
    const Reserve::Use use(reserve);
    for (std::size_t item = begin; item < end; ++item) call(context, item, worker);
  };
  if (threads_ == 1 || count <= 1) {
    run_range(0, count, 0);
    return;
  }
  if (host_.parallel_for != nullptr) return run_on_host(host_, threads_, count, run_range);
  run_on_tbb(tbb_->arena, count, run_range);
}

std::size_t Scheduler::process_limit() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
}

void Scheduler::run_confined(const void* context, void (*call)(const void*)) {
  tbb_->arena.execute([=] { call(context); });
}

}  // namespace throng::jobs
