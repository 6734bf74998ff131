// The file of `--save` and `--resume`: the engine's snapshot, and what the command keeps beside the world.
#pragma once

#include <string>
#include <vector>

#include "tools/measure/measures.h"
#include "tools/measure/people.h"

namespace throng::tools {

struct SavedRun {
  static constexpr std::uint32_t kVersion = 3;

  std::vector<KeyDigest> scenario{};
  std::uint64_t ticks = 0, respawns = 0;
  Measures measures;
  // As in a Roster.
  std::vector<throng_character> characters{};
  std::vector<std::uint32_t> ids{};
  std::vector<Vec3d> spawn_places{};
  std::vector<std::uint32_t> arrived_ids{};  // of those still in the run; from version 2
  // From version 3, as are the measures' exits.
  std::uint64_t seed = 0;
  std::uint8_t has_people = 0;
  std::vector<Person> people{};
  std::vector<std::byte> world{};
  std::uint32_t version = kVersion;
};

// FNV-1a, only because the file's format has it: of its body, and of each key of its scenario.
std::uint64_t saved_run_digest(std::string_view bytes);

std::string encode(const SavedRun& run);

// Refuses a file that is damaged, or that was saved from another scenario or with another seed.
SavedRun read_saved_run(const std::string& file, const Scenario& scenario);

}  // namespace throng::tools
