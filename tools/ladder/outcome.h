// One run of a scenario on a rung.
#pragma once

#include "tools/ladder/rungs.h"

namespace throng::bench {

struct Outcome {
  std::string scenario, rung;
  double nanoseconds;  // a character-step
  double metres;       // walked by the average character
  double grounded;     // the share of character-steps
  std::optional<std::uint64_t> state_hash;
  double seconds = 0;  // inside the steps
  std::size_t characters = 0;
};

// From a cold start, so the time includes filling the cells.
Outcome measure(const std::string& name, const tools::Scenario& scenario, const Rung& rung);

}  // namespace throng::bench
