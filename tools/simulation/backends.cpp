#include "tools/simulation/backends.h"

#include <algorithm>

#include "tools/messages.h"
#include "tools/names.h"

namespace throng::tools {

std::string_view backend_name(throng_backend backend) { return kBackendNames.at(backend); }

throng_backend backend_named(std::string_view name) {
  const auto* found = std::ranges::find(kBackendNames, name);
  if (found == kBackendNames.end()) throw BadInput("--backend", unknown_word("backend", name, kBackendNames));
  const auto backend = static_cast<throng_backend>(found - kBackendNames.begin());
  if (!throng_backend_is_available(backend))
    throw BadInput("--backend", "this CPU cannot run " + std::string(name));
  return backend;
}

throng_world_def world_def_for(throng_backend backend, std::uint32_t threads) {
  throng_world_def def = throng_default_world_def();
  def.backend = backend;
  def.threads = threads;
  if (backend == THRONG_BACKEND_SCALAR) def.cache_bytes = 0;
  return def;
}

}  // namespace throng::tools
