// A generated stadium that empties.
#pragma once

#include "tools/scenario/scenario.h"

namespace throng::bench {

// A round bowl of terraces in sectors, sunk below a walled concourse that has a gate for each. There are
// about two pedestrians to a square metre of terrace, and all make for the gates. It runs at 10 ticks a
// second.
tools::Scenario stadium(std::size_t count);

}  // namespace throng::bench
