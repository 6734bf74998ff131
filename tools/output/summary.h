// What a run came to, for programs and for people.
#pragma once

#include "tools/simulation/simulation.h"

namespace throng::tools {

// What the simulation does not know of its own run.
struct RunRecord {
  std::uint64_t first_tick = 0;  // of a resumed run; the times are of the ticks since
  double step_seconds = 0;       // of wall time, inside the steps
  double worst_tick_seconds = 0;
  std::vector<std::string> replays{};  // their paths
};

struct Summary {
  std::string json, text;
  bool is_interrupted;
};

// Of the exits, in a closing text.
inline constexpr std::size_t kMostExitsShown = 12;

Summary summarise(Simulation& simulation, const RunRecord& record);

std::string hash_text(std::uint64_t hash);

}  // namespace throng::tools
