// The file of `--save` and `--resume`: the engine's snapshot, and what the command keeps beside the world.
#pragma once

#include <string>
#include <vector>

#include "tools/measure/measures.h"

namespace throng::tools {

struct SavedRun {
  std::vector<KeyDigest> scenario{};
  std::uint64_t ticks = 0, respawns = 0;
  Measures measures;
  // As in a Roster.
  std::vector<throng_character> characters{};
  std::vector<std::uint32_t> ids{};
  std::vector<Vec3d> spawn_places{};
  std::optional<std::vector<std::uint32_t>> arrived_ids{};  // of those still in the run; from version 2
  std::vector<std::byte> world{};
};

// FNV-1a, only because the file's format has it: of its body, and of each key of its scenario.
std::uint64_t saved_run_digest(std::string_view bytes);

std::string encode(const SavedRun& run);

// Refuses a file that is damaged, or that was saved from another scenario.
SavedRun read_saved_run(const std::string& file, const Scenario& scenario);

}  // namespace throng::tools
