#include "tools/import/spawn_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "tools/import/table_text.h"
#include "tools/import/text_file.h"
#include "tools/import/word_lines.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

constexpr std::array kSeparators{';', ',', '|', '\t', ' '};

struct Cells {
  Fields fields;  // with no empty ones at the end
  char separator;
};

Cells cells_of(std::string_view line, char separator) {
  Fields fields = split_fields(line, separator);
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return {std::move(fields), separator};
}

std::string with_point(std::string field) {
  std::ranges::replace(field, ',', '.');
  return field;
}

bool is_number_field(const std::string& field) { return parse_number(with_point(field)).has_value(); }

std::ptrdiff_t count_numbers(const Cells& cells) {
  return std::ranges::count_if(cells.fields, is_number_field);
}

// With no header, a separator counts only where it gives three single words, so "1,5 2,5 0" is never taken
// for a list.
Cells bare_cells(std::string_view line) {
  const auto is_word = [](const std::string& field) {
    return field.find_first_of(" \t") == std::string::npos;
  };
  for (const char separator : kSeparators) {
    if (line.find(separator) == std::string_view::npos) continue;
    Cells cells = cells_of(line, separator);
    if (cells.fields.empty()) return cells;
    const bool has_gap = separator == '\t' && std::ranges::count(cells.fields, "") > 0;
    if (cells.fields.size() == 3 && std::ranges::all_of(cells.fields, is_word) && !has_gap) return cells;
  }
  return cells_of(line, ' ');
}

struct Headings {
  // Between blanks an empty cell leaves no trace, and would shift the rest.
  [[nodiscard]] bool fit(const Cells& row) const {
    const std::size_t least = row.separator == ' ' ? names.fields.size() : std::ranges::max(xyz) + 1;
    return row.fields.size() >= least && row.fields.size() <= names.fields.size();
  }
  [[nodiscard]] Cells pick(const Cells& row) const {
    return {{row.fields[xyz[0]], row.fields[xyz[1]], row.fields[xyz[2]]}, row.separator};
  }

  Cells names;  // in lower case
  std::array<std::size_t, 3> xyz;
};

struct TableHeader {
  // Its x, y and z, if the line is a sound row.
  [[nodiscard]] std::optional<Cells> place_in(std::string_view row) const {
    for (const Headings& headings : readings) {
      const Cells cells = cells_of(row, headings.names.separator);
      if (!headings.fit(cells)) continue;
      if (Cells place = headings.pick(cells); count_numbers(place) == 3) return place;
      // Beside other columns, the words of a name could pass for a cell that is empty.
      if (cells.fields.size() > 3 && cells.fields.size() == headings.names.fields.size()) break;
    }
    return std::nullopt;
  }

  std::vector<Headings> readings;  // Tabs may part fields or only line them up, so they give two.
  std::size_t line;
};

// Of a name such as "x (mm)".
std::string_view unit_in(std::string_view name) {
  const std::string_view rest = trimmed(name.substr(std::min<std::size_t>(name.size(), 1)));
  const bool has_unit =
      (rest.starts_with('(') && rest.ends_with(')')) || (rest.starts_with('[') && rest.ends_with(']'));
  return has_unit ? rest.substr(1, rest.size() - 2) : "";
}

std::optional<TableHeader> header_in(const WordLines& lines) {
  TableHeader header{{}, lines.line()};
  for (const char separator : kSeparators) {
    const Cells names = cells_of(lower_case(lines.text()), separator);
    const auto column = [&](const char* axis) {
      auto found = std::ranges::find(names.fields, axis);
      const auto has_unit = [&](const std::string& name) {
        return name.starts_with(axis) && !unit_in(name).empty();
      };
      if (found == names.fields.end()) found = std::ranges::find_if(names.fields, has_unit);
      return static_cast<std::size_t>(found - names.fields.begin());
    };
    const std::array xyz{column("x"), column("y"), column("z")};
    if (std::ranges::max(xyz) == names.fields.size()) continue;
    header.readings.push_back({names, xyz});
    if (separator != '\t') break;
  }
  return header.readings.empty() ? std::nullopt : std::optional(header);
}

// The last before the first row, since a title may speak of x, y and z too.
std::optional<TableHeader> find_header(WordLines lines) {
  std::optional<TableHeader> header;
  while (lines.next()) {
    const Cells bare = bare_cells(lines.text());
    if ((bare.fields.size() == 3 && count_numbers(bare) == 3) || (header && header->place_in(lines.text())))
      break;
    if (std::optional<TableHeader> found = header_in(lines)) header = std::move(found);
  }
  return header;
}

// Leaves `lines` at the header.
void pass_titles(const TableHeader& header, const Axes& axes, WordLines& lines) {
  while (lines.next() && lines.line() < header.line) {
    if (header.place_in(lines.text()))
      throw BadInput(lines.place(),
                     "is a row above the header, which is on line " + std::to_string(header.line));
  }
  for (const std::size_t column : header.readings[0].xyz) {
    const std::string& name = header.readings[0].names.fields[column];
    if (unit_in(name).empty() || unit_in(name) == axes.units()) continue;
    throw BadInput(lines.place(), "has the column " + in_quotes(name) + ", but is read in " + axes.units() +
                                      R"(; make "units" agree with it)");
  }
}

Cells cells_under(const TableHeader& header, const WordLines& lines) {
  if (std::optional<Cells> place = header.place_in(lines.text())) return std::move(*place);
  const Headings& headings = header.readings[0];
  Cells row = cells_of(lines.text(), headings.names.separator);
  if (row.fields.empty()) return row;
  if (headings.fit(row)) return headings.pick(row);
  throw BadInput(lines.place(), "has " + counted(row.fields.size(), "field") + ", but the header has " +
                                    std::to_string(headings.names.fields.size()));
}

// Of a table with no header. Three names might give the axes another order, and numbers might be a damaged
// row.
bool is_title(const Cells& cells, const WordLines& lines) {
  if (lower_case(lines.words()[0]).starts_with("sep=")) return true;
  if (cells.fields.empty() || cells.fields[0].find_first_of("0123456789") != std::string::npos) return false;
  if (cells.fields.size() != 3 && count_numbers(cells) < 2) return true;
  if (count_numbers(cells) >= 2) return false;
  throw BadInput(lines.place(), "is neither a place nor a header with x, y and z; start a remark with #");
}

// A comma is a decimal mark only in a file that has no points, and that shows it not to part thousands.
class DecimalMarks {
 public:
  double read(const std::string& field, char separator, const WordLines& lines) {
    const std::size_t comma = field.find(',');
    const bool has_comma = comma != std::string::npos && separator != ' ';
    const std::optional<double> value = has_comma ? parse_number(with_point(field)) : lines.number_in(field);
    if (!value || !std::isfinite(*value))
      throw BadInput(lines.place(),
                     in_quotes(field) + " is not a finite number; write it with no mark between thousands");
    if (has_comma && comma_.empty()) {
      comma_ = field;
      comma_place_ = lines.place();
    }
    if (has_comma)
      is_decimal_ = is_decimal_ || field.size() - comma != 4 || abs(*value) < 1 || abs(*value) >= 1000;
    if (point_.empty() && field.find('.') != std::string::npos) point_ = field;
    if (!point_.empty() && !comma_.empty()) {
      throw BadInput(lines.place(), "the file has both " + in_quotes(comma_) + " and " + in_quotes(point_) +
                                        "; write all decimals with a point, and no mark between thousands");
    }
    return *value;
  }

  void finish() const {
    if (comma_.empty() || is_decimal_) return;
    throw BadInput(comma_place_, "the comma in " + in_quotes(comma_) +
                                     " may mark decimals or thousands; write decimals with a point");
  }

 private:
  std::string point_, comma_, comma_place_;  // the first number with each
  bool is_decimal_ = false;
};

// They start with #, so their rows would pass for comments.
void refuse_error_cells(std::string_view text, const std::string& file) {
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    const std::size_t at = text.find(error);
    if (at == std::string_view::npos) continue;
    throw BadInput(place_after(text.substr(0, at), file),
                   in_quotes(error) + " is a spreadsheet's error, not a number");
  }
}

}  // namespace

std::vector<Vec3d> read_spawn_file(const std::filesystem::path& path, const Axes& axes) {
  std::string text = read_text_file(path, kSpawnFileLimit);
  refuse_error_cells(text, path.string());
  text = with_rows_on_one_line(std::move(text));
  WordLines lines(text, path.string());
  const std::optional<TableHeader> header = find_header(lines);
  if (header) pass_titles(*header, axes, lines);

  std::vector<Vec3d> places;
  DecimalMarks marks;
  while (lines.next()) {
    const Cells cells = header ? cells_under(*header, lines) : bare_cells(lines.text());
    if (cells.fields.empty() || (!header && places.empty() && is_title(cells, lines))) continue;
    std::vector<double> xyz;
    for (const std::string& field : cells.fields) xyz.push_back(marks.read(field, cells.separator, lines));
    if (xyz.size() != 3) {
      throw BadInput(lines.place(),
                     "a place is three numbers, \"x y z\", but this has " + std::to_string(xyz.size()));
    }
    places.push_back(axes.convert({xyz[0], xyz[1], xyz[2]}));
    if (!is_within_coordinates(places.back())) throw BadInput(lines.place(), "is " + past(kCoordinateLimit));
  }
  marks.finish();
  return places;
}

}  // namespace throng::tools
