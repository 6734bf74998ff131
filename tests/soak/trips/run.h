// The soak's run of trips, through one seed after another.
#pragma once

#include <cstdint>
#include <string>

namespace throng::test {

// Prints each failure and the share that arrived, and says whether that is enough. Unless `folder` is empty,
// each seed with a failure leaves a scenario there.
bool run_trips(std::uint64_t first_seed, std::uint64_t seeds, unsigned threads, const std::string& folder);

}  // namespace throng::test
