// The host's own sweeps, rays and overlaps, in the public API's terms.
#pragma once

#include <throng/throng.h>

#include <span>

#include "collision/level.h"
#include "engine/movement/probes.h"

namespace throng::engine {

void answer_host_queries(Probes& probes, const collision::Level& level, std::span<const throng_query> queries,
                         throng_hit* hits);

}  // namespace throng::engine
