// Parallel-for, on a oneTBB arena of our own or on the host's threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace throng::jobs {

struct HostThreads {
  using Job = void (*)(void* job_context, std::size_t begin, std::size_t end, std::uint32_t worker);
  void (*parallel_for)(void* context, Job job, void* job_context, std::size_t count) = nullptr;
  void* context = nullptr;
};

class Scheduler {
 public:
  // 0 threads means every core. The count is clamped to the process's TBB limit, which is never changed.
  // With the host's threads, the count is theirs.
  explicit Scheduler(std::size_t threads, HostThreads host = {});
  ~Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  [[nodiscard]] std::size_t threads() const { return threads_; }

  // The most that TBB now lets the process run at once.
  static std::size_t process_limit();

  // Calls `job(item, worker)` for each item below `count`, in the standard floating-point mode and with the
  // caller's reserve. No two running jobs share a `worker`, which is below threads(). An exception from a job
  // reaches the caller, but the scheduler itself never runs out of memory.
  template <class Job>
  void for_each(std::size_t count, const Job& job) {
    run(count, &job, [](const void* context, std::size_t item, std::size_t worker) {
      (*static_cast<const Job*>(context))(item, worker);
    });
  }

  // Runs `job()` inside the arena, so that a library's own TBB work keeps to our threads.
  template <class Job>
  void confine(const Job& job) {
    run_confined(&job, [](const void* context) { (*static_cast<const Job*>(context))(); });
  }

 private:
  using Call = void (*)(const void* context, std::size_t item, std::size_t worker);
  void run(std::size_t count, const void* context, Call call);
  void run_confined(const void* context, void (*call)(const void*));

  struct Threads;
  HostThreads host_;
  std::size_t threads_;
  std::unique_ptr<Threads> tbb_;
};

}  // namespace throng::jobs
