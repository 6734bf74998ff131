#include "tools/import/word_lines.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "tools/messages.h"

namespace throng::tools {

std::optional<double> parse_number(std::string_view text) {
  const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin() + (has_plus ? 1 : 0), text.end(), value);
  if (error == std::errc::invalid_argument || end != text.end()) return std::nullopt;
  return error == std::errc{} ? value : NAN;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool WordLines::next() {
  const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
  words_.clear();
  while (words_.empty() && !rest_.empty()) {
    std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    ++line_;
    text_ = line = line.substr(0, line.find('#'));
    for (const char* at = line.begin(); (at = std::find_if_not(at, line.end(), is_blank)) != line.end();) {
      const char* end = std::find_if(at, line.end(), is_blank);
      words_.emplace_back(std::exchange(at, end), end);
    }
  }
  return !words_.empty();
}

double WordLines::number_in(std::string_view text) const {
  if (const auto value = parse_number(text); value && std::isfinite(*value)) return *value;
  const bool has_comma = text.find(',') != std::string_view::npos;
  throw BadInput(place(),
                 in_quotes(text) + " is not a finite number" +
                     (has_comma ? "; write decimals with a point, and put spaces between numbers" : ""));
}

}  // namespace throng::tools
