#include "tools/output/csv_cells.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "tools/messages.h"
#include "tools/names.h"

namespace throng::tools {
namespace {

constexpr std::string_view kLowerLetters = "abcdefghijklmnopqrstuvwxyz";

// In UTF-8, these three bytes lead the currency signs, odd blanks, and full-width signs and digits.
bool starts_with_letter(std::string_view lower) {
  constexpr std::string_view kSignLeads = "\xC2\xE2\xEF";
  if (static_cast<unsigned char>(lower[0]) >= 0x80)
    return kSignLeads.find(lower[0]) == std::string_view::npos;
  return kLowerLetters.find(lower[0]) != std::string_view::npos;
}

// Such as "mar 1" or "sept2".
bool starts_as_date(std::string_view lower) {
  constexpr std::size_t kShortestMonth = 3;
  constexpr auto kMonths = words("january", "february", "march", "april", "may", "june", "july", "august",
                                 "september", "october", "november", "december");
  const std::string_view word = lower.substr(0, lower.find_first_not_of(kLowerLetters));
  return word.size() >= kShortestMonth && lower.find_first_of("0123456789") != std::string_view::npos &&
         std::ranges::any_of(kMonths, [&](std::string_view month) { return month.starts_with(word); });
}

bool stays_text(std::string_view name) {
  const std::string lower = lower_case(name.substr(0, name.find_last_not_of(' ') + 1));
  return !lower.empty() && starts_with_letter(lower) && !starts_as_date(lower) && lower != "true" &&
         lower != "false";
}

}  // namespace

void append_cell(std::string& row, double value, int decimals) {
  std::array<char, 64> buffer{};
  std::string_view text(
      buffer.data(),
      std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed, decimals).ptr);
  const bool is_minus_zero = text.starts_with('-') && text.find_first_not_of("-0.") == std::string_view::npos;
  if (is_minus_zero) text.remove_prefix(1);
  row.append(text).push_back(',');
}

void append_optional_cell(std::string& row, std::optional<double> value, int decimals) {
  if (value) return append_cell(row, *value, decimals);
  row.push_back(',');
}

void append_name(std::string& row, std::string_view name) {
  row.append(stays_text(name) ? "\"" : "\"'");
  for (const char letter : name) row.append(letter == '"' ? 2 : 1, letter);
  row.append("\",");
}

}  // namespace throng::tools
