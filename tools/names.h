// The words that files use for the API's enumerations, each in order of number.
#pragma once

#include <array>
#include <string_view>

namespace throng::tools {

template <class... Words>
constexpr auto words(Words... each) {
  return std::array<std::string_view, sizeof...(Words)>{each...};
}

inline constexpr auto kModeNames = words("none", "walking", "falling", "swimming", "flying", "custom");
inline constexpr auto kMotionNames = words("constant", "radial", "move_to", "jump_arc");

}  // namespace throng::tools
