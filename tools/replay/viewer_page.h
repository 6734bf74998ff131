#pragma once

#include <string_view>

namespace throng::tools {

// Where in the page a recording goes.
inline constexpr std::string_view kRecordingMark = "<!-- recording -->";

// Bundled from tools/viewer. Empty in a build made without Node.
std::string_view viewer_page();

}  // namespace throng::tools
