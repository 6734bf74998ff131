#include "engine/errors/refusal.h"

#include <array>
#include <charconv>
#include <cmath>

namespace throng::engine {

namespace {

constexpr int kFloatDigits = 7;
constexpr int kDoubleDigits = 17;

std::string text_of(double value, int digits) {
  constexpr double kLargestSpelt = 1e12;
  if (std::abs(value) < kLargestSpelt && value == std::floor(value)) digits = kDoubleDigits;
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::general, digits).ptr};
}

}  // namespace

std::string number_text(double value) { return text_of(value, kFloatDigits); }

std::string element_name(std::string_view name, std::size_t index) {
  return std::string(name) + "[" + std::to_string(index) + "]";
}

void refuse_value(std::string_view name, double value, double least, double most) {
  // It must not be rounded to the limit that it breaks.
  const bool is_close = std::abs(value - (value < least ? least : most)) < 1e-6 * std::abs(value);
  throw Refusal(std::string(name) + " is " + text_of(value, is_close ? kDoubleDigits : kFloatDigits) +
                ", but must be from " + number_text(least) + " to " + number_text(most));
}

}  // namespace throng::engine
