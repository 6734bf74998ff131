#include "jobs/scheduler.h"

#include <atomic>
#include <exception>
#include <stdexcept>

#include "jobs/reserve.h"
#include "simd/float_mode.h"

namespace throng::jobs {
namespace {

// No exception may pass through the host's code.
void run_on_host(const HostThreads& host, std::size_t workers, std::size_t count, RunRange run_range) {
  struct Work {
    RunRange run_range;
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

}  // namespace

Scheduler::Scheduler(std::size_t threads, HostThreads host)
    : host_(host),
      own_(host.parallel_for != nullptr ? 1 : threads),
      threads_(host.parallel_for != nullptr ? threads : own_.count()) {}

void Scheduler::run(std::size_t count, Borrowed<std::size_t, std::size_t> job) {
  const auto run_range = [=, reserve = Reserve::in_use()](std::size_t begin, std::size_t end,
                                                          std::size_t worker) {
    const simd::StandardFloatMode mode;
    const Reserve::Use use(reserve);
    for (std::size_t item = begin; item < end; ++item) job(item, worker);
  };
  if (threads_ == 1 || count <= 1) {
    run_range(0, count, 0);
    return;
  }
  if (host_.parallel_for != nullptr) return run_on_host(host_, threads_, count, RunRange(run_range));
  own_.run(count, RunRange(run_range));
}

}  // namespace throng::jobs
