// The other engines that this build can measure.
#pragma once

#include "tools/ladder/rungs.h"

namespace throng::bench {

struct Peer {
  Rung rung;
  std::string settings;  // in Markdown
};

std::optional<Peer> jolt_peer();
std::optional<Peer> bullet_peer();

}  // namespace throng::bench
