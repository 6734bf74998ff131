#include "tools/interruption.h"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <initializer_list>

namespace throng::tools {
namespace {

// On the monotonic clock; 0 for never.
std::atomic<std::int64_t> first_millisecond{0};

// One Ctrl-C may arrive twice, from the terminal and from a parent that passes it on.
void note_signal(int signal) {
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const std::int64_t now = 1 + clock.tv_sec * 1000 + clock.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  if (first_millisecond.compare_exchange_strong(first, now) || now - first < 1000) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, note_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

bool is_interrupted() { return first_millisecond != 0; }

}  // namespace throng::tools
