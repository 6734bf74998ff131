// Picking out the characters of a block that a stage applies to.
#pragma once

#include <span>

#include "engine/movement/mover.h"

namespace throng::engine {

class MoverList {
 public:
  explicit MoverList(Workspace& workspace) : workspace_(workspace) {}

  // Each of these lasts until the next.
  template <class Wanted>
  std::span<Mover> where(Block& block, Wanted wanted) {
    std::size_t count = 0;
    for (std::size_t row = 0; row < block.count; ++row) {
      if (wanted(row)) movers_[count++] = Mover({&block, row}, workspace_);
    }
    return {movers_, count};
  }
  template <class Wanted>
  std::span<Mover> where(std::span<const CharacterRef> refs, Wanted wanted) {
    std::size_t count = 0;
    for (const CharacterRef& ref : refs) {
      if (wanted(ref)) movers_[count++] = Mover(ref, workspace_);
    }
    return {movers_, count};
  }

 private:
  Workspace& workspace_;
  Column<Mover> movers_;
};

}  // namespace throng::engine
