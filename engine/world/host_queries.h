// The host's own sweeps, rays, overlaps and moves, in the public API's terms. Each takes at most kBlockRows
// at a time.
#pragma once

#include <throng/throng.h>

#include <span>

#include "engine/movement/mover.h"

namespace throng::engine {

void answer_host_queries(Workspace& workspace, std::span<const throng_query> queries, throng_hit* hits);

struct HostMove {
  CharacterRef ref;
  Vec3f displacement;
  bool slides;
  throng_hit* hit;  // may be null
};

void make_host_moves(Workspace& workspace, std::span<const HostMove> moves);

}  // namespace throng::engine
