// The backends by name.
#pragma once

#include <throng/throng.h>

#include <string_view>

namespace throng::tools {

std::string_view backend_name(throng_backend backend);

// Refuses a name that is unknown, or that this CPU cannot run.
throng_backend backend_named(std::string_view name);

// The scalar backend is the reference, so it also goes without cells.
throng_world_def world_def_for(throng_backend backend, std::uint32_t threads);

}  // namespace throng::tools
