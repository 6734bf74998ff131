// What a run came to, for programs and for people.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng::tools {

struct Summary {
  std::size_t characters = 0;  // all who took part
  std::uint64_t character_steps = 0;
  std::size_t triangles = 0;
  std::uint64_t ticks = 0;
  std::uint64_t first_tick = 0;  // of a resumed run; the times are of the ticks since
  double simulated_seconds = 0;
  std::uint32_t threads = 0;
  std::string backend;
  std::uint64_t state_hash = 0;
  double step_seconds = 0;  // of wall time, inside the steps
  double worst_tick_seconds = 0;
  std::uint64_t respawns = 0;
  std::size_t remaining = 0, walking = 0, stuck = 0;  // at the end

  std::size_t travellers = 0, arrivals = 0, unreachable = 0;
  std::optional<double> evacuation_time;
  struct Line {
    std::string name;
    std::size_t crossings;
    double first_time, last_time, flow;
  };
  struct Area {
    std::string name;
    double density, speed;
  };
  std::vector<Line> lines;
  std::vector<Area> areas;

  bool is_interrupted = false;
  std::vector<std::string> replays;  // their paths

  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string text() const;
};

std::string hash_text(std::uint64_t hash);

}  // namespace throng::tools
