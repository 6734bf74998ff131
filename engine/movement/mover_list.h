// Picking out the characters of a block that a stage applies to.
#pragma once

#include <span>

#include "engine/movement/mover.h"

namespace throng::engine {

// Whether `holds(lane)` for anyone. With no early exit, the compiler tests many lanes at once.
template <class Holds>
bool anyone(const Block& block, Holds holds) {
  std::uint8_t found = 0;
  for (std::size_t lane = 0; lane < block.count; ++lane) found |= static_cast<std::uint8_t>(holds(lane));
  return found != 0;
}

class MoverList {
 public:
  explicit MoverList(Workspace& workspace) : workspace_(workspace) {}

  // Each of these lasts until the next.
  template <class Wanted>
  std::span<Mover> where(Block& block, Wanted wanted) {
    std::size_t count = 0;
    for (std::size_t lane = 0; lane < block.count; ++lane) {
      if (wanted(lane)) movers_[count++] = Mover({&block, lane}, workspace_);
    }
    return {movers_, count};
  }
  template <class Wanted>
  std::span<Mover> where(std::span<const Seat> seats, Wanted wanted) {
    std::size_t count = 0;
    for (const Seat& seat : seats) {
      if (wanted(seat)) movers_[count++] = Mover(seat, workspace_);
    }
    return {movers_, count};
  }

 private:
  Workspace& workspace_;
  Column<Mover> movers_;
};

}  // namespace throng::engine
