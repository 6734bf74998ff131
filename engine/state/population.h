// All of a world's characters, of which this process may hold only some.
#pragma once

#include "engine/state/characters.h"
#include "jobs/peers.h"

namespace throng::engine {

struct Population {
  const Characters& own;
  jobs::Peers& peers;  // who hold the rest
  std::size_t size;
};

}  // namespace throng::engine
