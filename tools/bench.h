// The `throng bench` command.
#pragma once

#include <ostream>

#include "tools/input.h"

namespace throng::tools {

struct BenchOptions {
  InputOptions input;
  std::optional<double> duration;
  std::uint32_t threads = 0;
  std::uint32_t repeats = 1;
  bool as_json = false;
};

// Times the input on each rung of the ladder. Returns false if two rungs ended in different states.
bool run_bench(const BenchOptions& options, std::ostream& out, std::ostream& log);

}  // namespace throng::tools
