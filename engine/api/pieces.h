// The limit on splitting large triangles.
#pragma once

#include "engine/errors/refusal.h"

namespace throng::engine {

inline void require_few_pieces(const std::string& name, double pieces) {
  if (pieces <= THRONG_MAX_PIECES) return;
  throw Refusal("the large triangles of " + name + " would be split into over " +
                std::to_string(THRONG_MAX_PIECES) + " pieces, which is the limit");
}

}  // namespace throng::engine
