// Everything that does not move within a step: shapes, fixed bodies with their cells, and volumes. Worlds may
// share it.
#pragma once

#include <optional>
#include <shared_mutex>

#include "collision/cell_cache.h"
#include "engine/level/volumes.h"

namespace throng::engine {

class Surroundings;

// The places where bodies have come or gone since a world's last step.
class Changes {
 public:
  void add(const collision::Box& box) {
    boxes_.set(count_, box);
    ++count_;
  }
  void keep_first(std::uint32_t count) {
    while (count_ > count) boxes_.erase(--count_);
  }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] bool empty() const { return boxes_.empty(); }
  [[nodiscard]] bool touch(const collision::Box& box) const {
    bool found = false;
    boxes_.for_each_overlapping(box, [&](std::uint32_t /*change*/) { found = true; });
    return found;
  }

 private:
  collision::BoxIndex boxes_;
  std::uint32_t count_ = 0;
};

struct FixedLevel {
  explicit FixedLevel(std::size_t cache_bytes) {
    if (cache_bytes > 0) cells.emplace(bodies, cache_bytes);
  }

  collision::Slots<std::shared_ptr<const collision::Shape>> shapes;
  collision::Level bodies;
  std::optional<collision::CellCache> cells;
  Volumes volumes;
  std::uint64_t stamp = 0;        // the sum of the bodies' obstacle_stamp
  std::uint64_t fingerprint = 0;  // and of their fingerprints

  // Held shared by any world that is making queries, and alone to tidy the cells or change the list of
  // worlds.
  std::shared_mutex in_use;
  std::vector<Surroundings*> worlds;
};

}  // namespace throng::engine
