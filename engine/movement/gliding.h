// One slice of Flying or Swimming, or of crawling while pinned, for a batch of characters.
#pragma once

#include <span>

#include "engine/movement/mover.h"

namespace throng::engine {

struct Glider : Mover {
  bool met_wall;
};

void glide(Probes& probes, std::span<Glider> gliders);

}  // namespace throng::engine
