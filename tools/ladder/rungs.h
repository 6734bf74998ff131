// The ways to run a scenario that the ladder compares.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "tools/simulation/simulation.h"

namespace throng::bench {

// A scenario in progress, in Throng or in a peer.
class Crowd {
 public:
  Crowd() = default;
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  virtual ~Crowd() = default;

  // Returns the seconds spent moving characters, which leaves out making their input and respawning them.
  virtual double tick() = 0;
  // Only positions and modes need be set.
  virtual const tools::Poses& poses() = 0;
  // Of a row of the poses. They differ once characters leave.
  virtual std::size_t id_of(std::size_t row) { return row; }
  // A peer has none.
  virtual std::optional<std::uint64_t> state_hash() { return std::nullopt; }
};

struct Rung {
  std::string name;
  std::function<std::unique_ptr<Crowd>(const tools::Scenario&)> start;
  throng_world_def def{};  // unless it is a peer
};

// The one that others are compared with: everything but threads.
Rung tuned_rung();

// Takes a simulation through one tick, and returns the seconds of whatever in it is to be timed.
using TimedTick = std::function<double(tools::Simulation&)>;

// The tuned rung, timing something other than the step. Each run has its own copy of `tick`.
Rung tuned_rung(const TimedTick& tick);

// 0 threads for every core.
Rung threaded_rung(std::uint32_t threads);

// The scalar reference, + cells, + SIMD, + threads.
std::vector<Rung> throng_rungs(std::uint32_t threads = 0);

template <class Work>
double seconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace throng::bench
