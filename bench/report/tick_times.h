// Times of single ticks, with as little of the machine's noise in them as can be had.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <stdexcept>
#include <vector>

namespace throng::bench {

// Of this thread's CPU time, so the world must have no other threads.
template <class Work>
double cpu_seconds_of(Work work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  };
  const double start = now();
  work();
  return now() - start;
}

// Each tick's least time over runs that do the same work.
class LeastTimes {
 public:
  // Refuses a run that differs from the first in its count of ticks or its final state.
  void add(const std::vector<double>& tick_seconds, std::uint64_t state_hash) {
    if (seconds_.empty()) {
      seconds_ = tick_seconds;
      state_hash_ = state_hash;
    }
    if (tick_seconds.size() != seconds_.size() || state_hash != state_hash_)
      throw std::runtime_error("two runs of one scene ended in different states");
    std::ranges::transform(seconds_, tick_seconds, seconds_.begin(), std::ranges::min);
  }

  [[nodiscard]] const std::vector<double>& seconds() const { return seconds_; }

 private:
  std::vector<double> seconds_;
  std::uint64_t state_hash_ = 0;
};

}  // namespace throng::bench
