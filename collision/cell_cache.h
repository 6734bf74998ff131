// The trees' nominations, remembered for 2 m cells of space and shared by everyone who passes through.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "collision/cell_filling.h"
#include "jobs/arena.h"

namespace throng::collision {

class CellCache {
 public:
  CellCache(const Level& level, std::size_t max_bytes);

  // The cell for a query that starts at `origin` and stays in `box`, filled on first use. kNoCell if the box
  // is too large for any cell, the cell is dense, or the cache is full or can get no memory. Thread-safe;
  // finding a filled cell takes no lock.
  const Cell& find(const Vec3f& origin, const Box& box, CellDraft& scratch);

  // Nobody may be inside find() during these two.

  // Empties the reach of the cells that a change inside `box` outdates. They stay in memory, so they may be
  // looked at.
  void forget(const Box& box);
  // Now and then, frees the forgotten cells, or all of a full cache so that it follows the crowd. Call it
  // between steps.
  void tidy();

  // A cell that was found in an earlier epoch is gone.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  // Open addressing, at most half full. A cell's reach is its key.
  struct Table {
    explicit Table(std::size_t size) : slots(size) {}
    std::atomic<Cell*>& slot_for(const Box& reach);
    std::vector<std::atomic<Cell*>> slots;
  };

  const Cell& find_or_fill(const Vec3f& origin, const Box& box, CellDraft& scratch);
  [[nodiscard]] const Cell* filled(const Box& reach) const;
  const Cell& fill(const Box& reach, CellDraft& scratch, std::uint16_t most);
  const Cell& insert(const CellDraft& draft);
  void grow_table(std::size_t size);
  void forget_cell(Cell* cell, const Box& box);
  void start_afresh(bool keep_cells);

  const Level& level_;
  std::size_t max_bytes_;
  std::atomic<Table*> table_ = nullptr;
  std::atomic<bool> full_ = false;
  std::uint32_t steps_while_full_ = 0;
  std::uint64_t epoch_ = 0;

  std::mutex filling_;                          // guards what follows
  std::vector<std::unique_ptr<Table>> tables_;  // outgrown ones stay until tidy(): a reader may be in one
  jobs::Arena memory_;
  std::size_t cells_ = 0;
  std::atomic<std::size_t> bytes_ = 0;
  std::size_t forgotten_bytes_ = 0;
};

}  // namespace throng::collision
