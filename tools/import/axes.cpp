#include "tools/import/axes.h"

#include <algorithm>
#include <array>

#include "tools/messages.h"

namespace throng::tools {
namespace {

constexpr std::array<std::string_view, 5> kUnits{"m", "cm", "mm", "in", "ft"};
constexpr std::array kCentimetres{100.0, 1.0, 0.1, 2.54, 30.48};

}  // namespace

void Axes::set_units(std::string_view name, const std::string& place) {
  const auto* found = std::ranges::find(kUnits, name);
  if (found == kUnits.end()) throw BadInput(place, unknown_word("unit", name, kUnits));
  centimetres_ = kCentimetres[static_cast<std::size_t>(found - kUnits.begin())];
}

std::string Axes::units() const {
  const auto* found = std::ranges::find(kCentimetres, centimetres_);
  if (found == kCentimetres.end()) return "units of " + number_text(centimetres_) + " cm";
  return std::string(kUnits[static_cast<std::size_t>(found - kCentimetres.begin())]);
}

void Axes::set_up(std::string_view name, const std::string& place) {
  constexpr std::array<std::string_view, 2> kNames{"y", "z"};
  if (std::ranges::find(kNames, name) == kNames.end())
    throw BadInput(place, unknown_word("up axis", name, kNames));
  y_is_up_ = name == "y";
}

}  // namespace throng::tools
