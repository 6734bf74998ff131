// Times whole scenarios on each rung.
#pragma once

#include "tools/ladder/rungs.h"

namespace throng::bench {

// Takes Google Benchmark's flags and then scenario files; with none, the generated town. Returns the exit
// status, which is 1 if two rungs end in different states.
int run_ladder(int argc, char** argv, const std::vector<Rung>& peers);

}  // namespace throng::bench
