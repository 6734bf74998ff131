#include "tools/import/spawn_file.h"

#include <algorithm>
#include <array>
#include <optional>

#include "tools/import/text_file.h"
#include "tools/import/word_lines.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

using Fields = std::vector<std::string>;

// Without their quotes and outer blanks, or any empty ones at the end.
Fields split(const std::vector<std::string_view>& words, char separator) {
  Fields fields(1);
  bool is_quoted = false;
  for (const std::string_view word : words) {
    for (const char letter : std::string(word) + ' ') {
      if (letter == '"') {
        is_quoted = !is_quoted;
      } else if (letter == separator && !is_quoted) {
        fields.emplace_back();
      } else {
        fields.back() += letter;
      }
    }
  }
  for (std::string& field : fields)
    field.erase(field.find_last_not_of(' ') + 1).erase(0, field.find_first_not_of(' '));
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

// With no header, commas or semicolons part the fields only where that gives three single words, so
// "1,5 2,5 0" is never taken for a list.
Fields bare_fields(const std::vector<std::string_view>& words) {
  const auto is_word = [](const std::string& field) { return field.find(' ') == std::string::npos; };
  for (const char separator : {';', ','}) {
    Fields fields = split(words, separator);
    if (fields.empty() || (fields.size() == 3 && std::ranges::all_of(fields, is_word))) return fields;
  }
  return {words.begin(), words.end()};
}

struct Headings {
  char separator;
  std::size_t columns;
  std::array<std::size_t, 3> xyz;
};

std::optional<Headings> header_in(const std::vector<std::string_view>& words) {
  for (const char separator : {';', ',', ' '}) {
    Fields names = split(words, separator);
    for (std::string& name : names) name = lower_case(name);
    const auto column = [&](const char* axis) {
      return static_cast<std::size_t>(std::ranges::find(names, axis) - names.begin());
    };
    const Headings header{separator, names.size(), {column("x"), column("y"), column("z")}};
    if (std::ranges::max(header.xyz) < names.size()) return header;
  }
  return std::nullopt;
}

Fields fields_under(const Headings& header, const WordLines& lines) {
  const Fields row = split(lines.words(), header.separator);
  if (row.empty()) return {};
  // Between blanks an empty cell leaves no trace, and would shift the rest.
  const std::size_t least = header.separator == ' ' ? header.columns : std::ranges::max(header.xyz) + 1;
  if (row.size() < least || row.size() > header.columns) {
    throw BadInput(lines.place(), "has " + std::to_string(row.size()) + " fields, but the header has " +
                                      std::to_string(header.columns));
  }
  return {row[header.xyz[0]], row[header.xyz[1]], row[header.xyz[2]]};
}

// They start with #, so their rows would pass for comments.
void refuse_error_cells(std::string_view text, const std::string& file) {
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    const std::size_t at = text.find(error);
    if (at == std::string_view::npos) continue;
    throw BadInput(file + ": line " + std::to_string(1 + std::ranges::count(text.substr(0, at), '\n')),
                   in_quotes(error) + " is a spreadsheet's error, not a number");
  }
}

}  // namespace

std::vector<Vec3d> read_spawn_file(const std::filesystem::path& path, const Axes& axes) {
  const std::string text = read_text_file(path, kSpawnFileLimit);
  refuse_error_cells(text, path.string());
  std::vector<Vec3d> places;
  std::optional<Headings> header;
  for (WordLines lines(text, path.string()); lines.next();) {
    if (places.empty() && !header) {
      header = header_in(lines.words());
      if (header || lines.words()[0].starts_with("sep=")) continue;
      if (lines.words()[0].find_first_of("0123456789") == std::string_view::npos && lines.words().size() != 3)
        throw BadInput(lines.place(),
                       "is neither a place nor a header with x, y and z; start a remark with #");
    }
    std::vector<double> xyz;
    for (const std::string& field : header ? fields_under(*header, lines) : bare_fields(lines.words()))
      xyz.push_back(lines.number_in(field));
    if (xyz.empty()) continue;
    if (xyz.size() != 3) {
      throw BadInput(lines.place(),
                     "a place is three numbers, \"x y z\", but this has " + std::to_string(xyz.size()));
    }
    places.push_back(axes.convert({xyz[0], xyz[1], xyz[2]}));
    if (!is_within_coordinates(places.back())) throw BadInput(lines.place(), "is " + past(kCoordinateLimit));
  }
  return places;
}

}  // namespace throng::tools
