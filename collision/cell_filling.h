// What goes into a cell.
#pragma once

#include <array>
#include <vector>

#include "collision/cell.h"
#include "collision/level.h"

namespace throng::collision {

// A cell's contents, gathered before it is known how much memory it needs. One for each thread.
class CellDraft {
 public:
  // Asks the shapes' trees. With more than `most` triangles, it is dense.
  void gather(const Box& reach, const Level& level, std::uint16_t most);
  // From a cell whose reach holds this one, at a small fraction of the cost.
  void gather(const Box& reach, const Cell& larger, std::uint16_t most);

  [[nodiscard]] const Box& reach() const { return header_.reach; }
  [[nodiscard]] std::size_t bytes() const { return Cell::bytes_for(entries_.size()); }
  Cell* build(void* memory) const;

 private:
  struct Entry {
    std::array<std::int16_t, Cell::kColumns> bounds;
    const Triangle* triangle;
  };

  Cell header_{};
  std::vector<Entry> entries_;
  Candidates candidates_;
  std::vector<std::int16_t> gaps_;
};

}  // namespace throng::collision
