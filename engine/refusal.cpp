#include "engine/refusal.h"

#include <array>
#include <charconv>

namespace throng::engine {

std::string number_text(double value) {
  constexpr int kDigits = 7;
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::general, kDigits).ptr};
}

std::string element_name(std::string_view name, std::size_t index) {
  return std::string(name) + "[" + std::to_string(index) + "]";
}

void refuse_value(std::string_view name, double value, double least, double most) {
  throw Refusal(std::string(name) + " is " + number_text(value) + ", but must be from " + number_text(least) +
                " to " + number_text(most));
}

}  // namespace throng::engine
