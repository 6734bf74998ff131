// Crouching, and standing up where there is room.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

inline bool wants_other_stance(const Block& block, std::size_t row) {
  const Mode mode = block.mode[row];
  const bool crouches = block.crouch_down[row] != 0 && !is_unbound(mode);
  return crouches != (block.crouched[row] != 0) && mode != Mode::kNone;
}

Task<> change_stance(const Mover& mover);

}  // namespace throng::engine
