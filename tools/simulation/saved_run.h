// The file of `--save` and `--resume`: the engine's snapshot, and what the command keeps beside the world.
// Neither writing nor reading needs the whole of it in memory.
#pragma once

#include <functional>
#include <istream>
#include <string>
#include <vector>

#include "tools/measure/measures.h"
#include "tools/simulation/member.h"

namespace throng::tools {

// All that is of the run as a whole.
struct SavedRun {
  static constexpr std::uint32_t kVersion = 4;  // no release wrote 2 or 3

  std::vector<KeyDigest> scenario{};
  std::uint64_t ticks = 0, entered = 0;
  Measures measures;
  // Version 1 lacks these two, the measures' exits and the members' marks of arrival.
  std::uint64_t seed = 0;
  std::uint8_t has_people = 0;
  std::uint32_t version = kVersion;

  [[nodiscard]] MemberFormat member_format() const {
    return {Member::kFirstLine + measures.lines.size(), has_people != 0};
  }
};

// FNV-1a, only because the file's format has it: of its body, and of each key of its scenario.
inline constexpr std::uint64_t kDigestOfNothing = 0xCBF29CE484222325U;
std::uint64_t saved_run_digest(std::string_view bytes, std::uint64_t so_far = kDigestOfNothing);

using WriteBytes = std::function<void(std::string_view)>;

// Each peer gives its own members, and its piece of the snapshot. Only rank 0 writes.
void write_saved_run(const SavedRun& run, std::span<const std::byte> members,
                     std::span<const std::byte> world, jobs::Peers& peers, const WriteBytes& write);

class SavedRunFile {
 public:
  // Refuses a file that is damaged, or that was saved from another scenario or with another seed.
  SavedRunFile(std::string file, const Scenario& scenario);

  [[nodiscard]] const SavedRun& run() const { return run_; }
  // In no order.
  void for_each_member(const std::function<void(Member)>& visit);
  [[nodiscard]] std::uint64_t world_size() const { return world_.size; }
  void read_world(std::uint64_t offset, std::span<std::byte> bytes);

  // For transfer().
  void bytes(void* to, std::size_t size);
  void length_of(auto& list) { list.resize(static_cast<std::size_t>(length())); }

 private:
  struct Extent {
    std::uint64_t offset = 0, size = 0;
  };

  void open();
  void check_body();
  void read_first_version();
  void seek(std::uint64_t offset);
  std::uint64_t length();
  Extent skip_list();

  std::string file_;
  std::unique_ptr<std::istream> stream_;
  std::uint64_t size_ = 0, offset_ = 0;
  SavedRun run_;
  Extent members_, world_;
  std::vector<Member> listed_;  // of version 1, which has a list for each part of a member
};

}  // namespace throng::tools
