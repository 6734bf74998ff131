#pragma once

#include <chrono>
#include <cstdint>

namespace throng::tools {

// On standard error. A terminal gets one line that is redrawn. A log gets a new line for each tenth, once the
// run has lasted long enough to need one.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t ticks, const char* unit = "tick");
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(std::uint64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t ticks_;
  const char* unit_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_drawn_ = start_;
  std::uint64_t last_done_ = 0;
};

}  // namespace throng::tools
