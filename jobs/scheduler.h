// Parallel-for, on threads of our own or on the host's threads.
#pragma once

#include <cstddef>
#include <cstdint>

#include "jobs/own_threads.h"

namespace throng::jobs {

struct HostThreads {
  using Job = void (*)(void* job_context, std::size_t begin, std::size_t end, std::uint32_t worker);
  void (*parallel_for)(void* context, Job job, void* job_context, std::size_t count) = nullptr;
  void* context = nullptr;
};

class Scheduler {
 public:
  // `threads` is as OwnThreads takes it. With the host's threads, the count is theirs.
  explicit Scheduler(std::size_t threads, HostThreads host = {});

  [[nodiscard]] std::size_t threads() const { return threads_; }

  // Calls `job(item, worker)` for each item below `count`, in the standard floating-point mode and with the
  // caller's reserve. No two running jobs share a `worker`, which is below threads(). An exception from a job
  // reaches the caller, but the scheduler itself never runs out of memory.
  template <class Job>
  void for_each(std::size_t count, const Job& job) {
    run(count, Borrowed<std::size_t, std::size_t>(job));
  }

  [[nodiscard]] OwnThreads& own_threads() { return own_; }

 private:
  void run(std::size_t count, Borrowed<std::size_t, std::size_t> job);

  HostThreads host_;
  OwnThreads own_;
  std::size_t threads_;
};

}  // namespace throng::jobs
