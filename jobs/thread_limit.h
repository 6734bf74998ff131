// For programs that own their process. The library itself never touches TBB's limits.
#pragma once

#include <cstddef>
#include <memory>

namespace throng::jobs {

// Lets TBB run `threads` threads, even on fewer cores, for as long as the returned token lives.
[[nodiscard]] std::shared_ptr<void> allow_threads(std::size_t threads);

}  // namespace throng::jobs
