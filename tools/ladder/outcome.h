// Runs of scenarios on rungs, and what came of them.
#pragma once

#include <ostream>

#include "tools/ladder/rungs.h"

namespace throng::bench {

struct Entry {
  std::string name;
  tools::Scenario scenario;
  Rung rung;
  // The first of the scenario's ticks, which go unmeasured. With none, the time includes filling the cells.
  std::uint64_t warm_up_ticks = 0;
};

struct Outcome {
  std::string scenario, rung;
  double nanoseconds;  // a character-step
  double speed;        // cm/s; the mean, seen from above
  double grounded;     // the share of character-steps
  std::optional<std::uint64_t> state_hash;
  std::size_t characters = 0;
  std::vector<double> tick_seconds{};  // of every tick, from the first of the warm-up
};

// Each entry runs an equal share of its ticks in each turn, so that a drift in the machine's speed falls on
// all alike. Turns of many ticks let each keep the CPU's caches warm.
std::vector<Outcome> take_turns(const std::vector<Entry>& entries, std::uint64_t turns);

// By time, of those on one rung.
Outcome median_run(std::vector<Outcome> runs, const std::string& rung);

// Compares the runs of each scenario. Says which differ, if any do.
bool hashes_agree(const std::vector<Outcome>& outcomes, std::ostream& out);

}  // namespace throng::bench
