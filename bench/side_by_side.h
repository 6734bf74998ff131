// Compares scenarios by giving each a tick in turn, so that the machine's noise falls on all alike.
#pragma once

#include <benchmark/benchmark.h>

#include <memory>
#include <string>
#include <vector>

#include "tools/simulation/backends.h"
#include "tools/simulation/simulation.h"

namespace throng::bench {

struct Contender {
  std::string name;
  tools::Scenario scenario;
  throng_backend backend = THRONG_BACKEND_AUTO;
  std::unique_ptr<tools::Simulation> simulation{};
  double nanoseconds = 0;  // a character-step
};

// On one thread, from a cold start. Each contender's time becomes a counter.
inline void run_side_by_side(benchmark::State& state, std::vector<Contender>& contenders, int ticks) {
  while (state.KeepRunning()) {
    for (Contender& one : contenders)
      one.simulation =
          std::make_unique<tools::Simulation>(one.scenario, tools::world_def_for(one.backend, 1));
    for (int tick = 0; tick < ticks; ++tick) {
      for (Contender& one : contenders)
        one.nanoseconds +=
            one.simulation->tick() * 1e9 / ticks / static_cast<double>(one.simulation->characters().size());
    }
  }
  for (const Contender& one : contenders) state.counters[one.name + "_ns"] = one.nanoseconds;
}

}  // namespace throng::bench
