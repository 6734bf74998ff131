// Named sets of parameters.
#pragma once

#include <throng/throng.h>

#include <string_view>

namespace throng::engine {

// Null past the last.
const char* preset_at(std::size_t index);

// Refuses an unknown name.
throng_profile_def preset_named(std::string_view name);

}  // namespace throng::engine
