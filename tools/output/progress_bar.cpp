#include "tools/output/progress_bar.h"

#include <unistd.h>

#include <cmath>
#include <iostream>
#include <string>

namespace throng::tools {

ProgressBar::ProgressBar(std::uint64_t ticks, const char* unit)
    : ticks_(ticks), unit_(unit), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (on_terminal_ && last_done_ > 0) std::cerr << '\n';
}

void ProgressBar::show(std::uint64_t done) {
  constexpr std::uint64_t kWidth = 30;
  const Clock::time_point now = Clock::now();
  const bool is_due = on_terminal_ ? now - last_drawn_ > std::chrono::milliseconds(100)
                                   : now - start_ > std::chrono::milliseconds(500) &&
                                         10 * done / ticks_ > 10 * last_done_ / ticks_;
  const bool completes_bar = done == ticks_ && last_done_ > 0;
  if (!is_due && !completes_bar) return;
  last_drawn_ = now;
  last_done_ = done;

  const double seconds_left = std::chrono::duration<double>(now - start_).count() *
                              static_cast<double>(ticks_ - done) / static_cast<double>(done);
  const std::uint64_t filled = kWidth * done / ticks_;
  std::string line = "[" + std::string(filled, '#') + std::string(kWidth - filled, '.') + "] " + unit_ + " " +
                     std::to_string(done) + " of " + std::to_string(ticks_);
  if (done < ticks_) line += ", " + std::to_string(std::llround(std::ceil(seconds_left))) + " s left";
  std::cerr << (on_terminal_ ? "\r" + line + "\x1b[K" : line + '\n');
}

}  // namespace throng::tools
