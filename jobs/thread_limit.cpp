#include "jobs/thread_limit.h"

#include <oneapi/tbb/global_control.h>

namespace throng::jobs {

std::shared_ptr<void> allow_threads(std::size_t threads) {
  constexpr auto kLimit = tbb::global_control::max_allowed_parallelism;
  if (threads <= tbb::global_control::active_value(kLimit)) return nullptr;
  return std::make_shared<tbb::global_control>(kLimit, threads);
}

}  // namespace throng::jobs
