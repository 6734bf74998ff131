// The file of `--save` and `--resume`: the engine's snapshot, and what the command keeps beside the world.
#pragma once

#include <string>
#include <vector>

#include "tools/scenario/scenario.h"

namespace throng::tools {

struct SavedRun {
  struct Line {
    std::uint64_t crossings;
    double first_time, last_time;
    std::vector<std::uint8_t> has_crossed;
  };
  struct Area {
    double seconds, person_seconds, metres;
  };

  std::vector<KeyDigest> scenario;
  std::uint64_t ticks, respawns, arrivals, unreachable;
  double last_arrival_time;
  std::vector<Line> lines;
  std::vector<Area> areas;
  // As in a Roster.
  std::vector<throng_character> characters;
  std::vector<std::uint32_t> ids;
  std::vector<Vec3d> spawn_places;
  std::vector<std::byte> world;
};

std::string encode(const SavedRun& run);

// Refuses a file that is damaged, or that was saved from another scenario.
SavedRun read_saved_run(const std::string& file, const Scenario& scenario);

}  // namespace throng::tools
