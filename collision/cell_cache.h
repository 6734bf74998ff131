// Embree's nominations, remembered for 2 m cells of space and shared by everyone who passes through.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "collision/cell.h"
#include "collision/level.h"
#include "jobs/arena.h"

namespace throng::collision {

class CellCache {
 public:
  CellCache(const Level& level, std::size_t max_bytes);

  // The cell for a query that starts at `origin` and stays in `box`, filled on first use. Null if the box is
  // too large for any cell, or the cache is full. Thread-safe; finding a filled cell takes no lock.
  const Cell* find(const Vec3f& origin, const Box& box, std::vector<Candidate>& scratch);

  // Frees every cell. Nobody may be inside find(), or use a cell from before.
  void clear();

  [[nodiscard]] bool is_full() const { return full_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  // Open addressing, at most half full. A cell's reach is its key.
  struct Table {
    explicit Table(std::size_t size) : slots(size) {}
    std::atomic<const Cell*>& slot_for(const Box& reach);
    std::vector<std::atomic<const Cell*>> slots;
  };

  const Cell* insert(const Box& reach, const std::vector<Candidate>& candidates);
  void grow_table(std::size_t size);

  const Level& level_;
  std::size_t max_bytes_;
  std::atomic<Table*> table_ = nullptr;
  std::atomic<bool> full_ = false;

  std::mutex filling_;                          // guards what follows
  std::vector<std::unique_ptr<Table>> tables_;  // outgrown ones stay, since a reader may still be in one
  jobs::Arena memory_;
  std::size_t cells_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace throng::collision
