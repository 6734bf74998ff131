#include "tools/import/table_text.h"

#include <algorithm>
#include <utility>

#include "tools/import/word_lines.h"

namespace throng::tools {
namespace {

bool parts_fields(char letter) { return std::string_view(",;|\t \n").find(letter) != std::string_view::npos; }

// The quote that closes a field which opens at `start`, or `start` itself for an inch mark or a ditto mark.
std::size_t closing_quote(std::string_view text, std::size_t start) {
  if (start > 0 && !parts_fields(text[start - 1])) return start;
  std::size_t end = text.find('"', start + 1);
  while (end != std::string_view::npos && text.substr(end).starts_with("\"\"")) end = text.find('"', end + 2);
  if (end == std::string_view::npos || (end + 1 < text.size() && !parts_fields(text[end + 1]))) return start;
  const bool are_dittos = text[start + 1] == '\n' && text[end - 1] != '\n' && parts_fields(text[end - 1]);
  return are_dittos ? start : end;
}

}  // namespace

std::string with_rows_on_one_line(std::string text) {
  if (text.find('"') == std::string::npos) return text;
  std::string rows;
  std::size_t owed = 0;
  std::size_t field_end = 0;  // just past its closing quote
  bool is_comment = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (i < field_end) {
      if (letter == '\n') ++owed;
      rows += letter == '\n' ? ' ' : letter == '#' ? '?' : letter;
      continue;
    }
    is_comment = letter == '#' || (is_comment && letter != '\n');
    if (letter == '"' && !is_comment) field_end = closing_quote(text, i) + 1;
    rows += letter;
    if (letter == '\n') rows.append(std::exchange(owed, 0), '\n');
  }
  return rows;
}

Fields split_fields(std::string_view line, char separator) {
  if (separator == ' ') line = trimmed(line);
  Fields fields(1);
  bool is_quoted = false;
  bool follows_blank = false;
  for (const char letter : line) {
    const bool is_blank = separator == ' ' && (letter == ' ' || letter == '\t');
    if (letter == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted || (letter != separator && !is_blank)) {
      fields.back() += letter;
    } else if (!follows_blank) {
      fields.emplace_back();
    }
    follows_blank = is_blank;
  }
  for (std::string& field : fields) field = std::string(trimmed(field));
  return fields;
}

}  // namespace throng::tools
