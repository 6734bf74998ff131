#include "tools/import/axes.h"

#include <algorithm>
#include <array>

#include "tools/messages.h"

namespace throng::tools {

void Axes::set_units(std::string_view name, const std::string& place) {
  constexpr std::array<std::string_view, 5> kNames{"m", "cm", "mm", "in", "ft"};
  constexpr std::array kCentimetres{100.0, 1.0, 0.1, 2.54, 30.48};
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) throw BadInput(place, unknown_word("unit", name, kNames));
  centimetres_ = kCentimetres[static_cast<std::size_t>(found - kNames.begin())];
}

void Axes::set_up(std::string_view name, const std::string& place) {
  constexpr std::array<std::string_view, 2> kNames{"y", "z"};
  if (std::ranges::find(kNames, name) == kNames.end())
    throw BadInput(place, unknown_word("up axis", name, kNames));
  y_is_up_ = name == "y";
}

}  // namespace throng::tools
