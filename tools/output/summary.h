// What a run came to, for programs and for people.
#pragma once

#include <cstdint>
#include <string>

namespace throng::tools {

struct Summary {
  std::size_t characters = 0;
  std::size_t triangles = 0;
  std::uint64_t ticks = 0;
  double simulated_seconds = 0;
  std::uint32_t threads = 0;
  std::string backend;
  std::uint64_t state_hash = 0;
  double step_seconds = 0;  // of wall time, inside the steps
  double worst_tick_seconds = 0;
  std::uint64_t respawns = 0;
  std::size_t walking = 0, stuck = 0;  // at the end

  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string text() const;
};

std::string hash_text(std::uint64_t hash);

}  // namespace throng::tools
