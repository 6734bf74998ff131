#include "tools/import/dxf_records.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "tools/import/word_lines.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

// Some exporters write their locale's decimal comma. NaN if it is no number.
double dxf_number(std::string_view value) {
  std::string text(value);
  std::ranges::replace(text, ',', '.');
  return parse_number(text).value_or(NAN);
}

// Coordinates, sizes and angles; flags and counts; the extrusion.
bool is_geometry_code(int code) {
  return (code >= 10 && code <= 59) || code == 70 || code == 71 || (code >= 210 && code <= 230);
}

}  // namespace

std::string_view DxfRecord::text(int code) const {
  const auto found = std::ranges::find(groups, code, &Group::code);
  return found == groups.end() ? "" : found->value;
}

double DxfRecord::number(int code) const { return text(code).empty() ? 0 : dxf_number(text(code)); }

std::size_t DxfRecord::count(int code) const {
  return static_cast<std::size_t>(std::ranges::count(groups, code, &Group::code));
}

DxfRecords::DxfRecords(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {
  do {
    start_ = next_group();
  } while (start_.code != 0);
}

std::string_view DxfRecords::next_line() {
  if (rest_.empty())
    throw BadInput(line_ == 0 ? file_ : place(line_), R"(the file is cut short: it should end with "EOF")");
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  ++line_;
  return trimmed(line);
}

DxfRecord::Group DxfRecords::next_group() {
  std::string_view word = next_line();
  while (word.empty()) word = next_line();
  int code = 0;
  if (const auto [end, error] = std::from_chars(word.begin(), word.end(), code);
      error != std::errc{} || end != word.end())
    throw BadInput(place(line_), in_quotes(word) + " is not a DXF group code");
  const std::string_view value = next_line();
  return {code, value, line_};
}

bool DxfRecords::next() {
  if (start_.value == "EOF") return false;
  record_.kind = start_.value;
  record_.line = start_.line;
  record_.groups.clear();
  while (start_ = next_group(), start_.code != 0 && !(start_.code == 9 && start_.value.starts_with('$')))
    record_.groups.push_back(start_);
  return true;
}

std::string DxfRecords::checked_geometry() const {
  std::string text = "0\n" + std::string(record_.kind) + '\n';
  const auto add = [&](int code, double value) {
    std::array<char, 32> digits{};
    text.append(std::to_string(code)).append("\n");
    text.append(digits.data(), code >= 70 && code <= 99
                                   ? std::to_chars(digits.begin(), digits.end(), static_cast<int>(value)).ptr
                                   : std::to_chars(digits.begin(), digits.end(), value).ptr)
        .append("\n");
  };
  // dxflib sizes its lists by these.
  const auto add_count = [&](int code, int of) {
    const auto count = static_cast<double>(record_.count(of));
    if (record_.count(code) > 0 && record_.number(code) != count) {
      throw BadInput(place(record_.line), "the " + std::string(record_.kind) + " counts " +
                                              in_quotes(record_.text(code)) + " in group " +
                                              std::to_string(code) + ", but holds " + number_text(count));
    }
    add(code, count);
  };
  const bool is_polyline = record_.kind == "LWPOLYLINE";
  if (is_polyline) add_count(90, 10);
  if (record_.kind == "SPLINE") {
    add_count(72, 40);
    add_count(73, 10);
  }
  if (record_.kind == "INSERT") text += "2\nblock\n";  // it skips one with no name
  bool has_corner = false;
  for (const auto& [code, value, line] : record_.groups) {
    if (code == 101) break;  // an embedded object follows
    if (!is_geometry_code(code)) continue;
    const double number = dxf_number(value);
    if (!std::isfinite(number)) throw BadInput(place(line), in_quotes(value) + " is not a finite number");
    if ((code == 70 || code == 71) && (number < 0 || number > UINT16_MAX))
      throw BadInput(place(line), in_quotes(value) + " must be from 0 to " + count_text(UINT16_MAX));
    has_corner = has_corner || code == 10;
    if (is_polyline && code == 42 && !has_corner)
      throw BadInput(place(line), "a bulge comes before any corner");
    add(code, number);
  }
  return text + "0\nEOF";
}

}  // namespace throng::tools
