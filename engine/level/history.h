// The levels that a world has been in, and what changed between them. By it a rollback knows its own past
// from another world's, and whom the changes since then disturb.
#pragma once

#include <throng/throng.h>

#include <algorithm>
#include <optional>
#include <span>

#include "collision/query.h"
#include "jobs/list.h"

namespace throng::engine {

class LevelHistory {
 public:
  struct Entry {
    collision::Box changed = collision::kNowhere;  // of the fixed bodies
    std::uint32_t removed = collision::kNoBody;    // a moving body
    std::uint64_t level = 0;                       // the fingerprint of one that was in use
  };

  // Until a level has been in use, there is no past to go back to.
  void note_change(const Entry& change) {
    if (!entries_.empty()) entries_.push_back(change);
  }
  void note_use(std::uint64_t level) {
    if (!entries_.empty() && entries_.back().level == level) return;
    make_room();
    entries_.push_back({.level = level});
  }
  // After this, two notes cannot fail.
  void make_room() {
    if (entries_.size() > 2 * kKept) entries_.erase(entries_.begin(), entries_.end() - kKept);
    if (entries_.size() + 2 > entries_.capacity()) entries_.reserve(2 * entries_.size() + 16);
  }

  // What has happened since that level was last in use, if it ever was.
  [[nodiscard]] std::optional<std::span<const Entry>> since(std::uint64_t level) const {
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                    [&](const Entry& entry) { return entry.level == level; });
    if (level == 0 || found == entries_.rend()) return std::nullopt;
    return std::span(found.base(), entries_.end());
  }

 private:
  // Placing a body changes two places, and then the new level may be used.
  static constexpr std::size_t kKept = 3 * std::size_t{THRONG_MAX_ROLLBACK_CHANGES} + 1;

  jobs::List<Entry> entries_;
};

}  // namespace throng::engine
