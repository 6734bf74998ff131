// The standalone build starts no threads.
#include "jobs/own_threads.h"

namespace throng::jobs {

struct OwnThreads::Arena {};

OwnThreads::OwnThreads(std::size_t /*wanted*/) : count_(1) {}

OwnThreads::~OwnThreads() = default;

std::size_t OwnThreads::process_limit() { return 1; }

// NOLINTBEGIN(readability-convert-member-functions-to-static): they are not so with TBB
void OwnThreads::run(std::size_t items, RunRange run_range) { run_range(0, items, 0); }

void OwnThreads::confine(Borrowed<> job) { job(); }
// NOLINTEND(readability-convert-member-functions-to-static)

std::shared_ptr<void> allow_threads(std::size_t /*threads*/) { return nullptr; }

}  // namespace throng::jobs
