#include "bench/report/markdown.h"

#include <array>
#include <cctype>
#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/messages.h"

namespace throng::bench {
namespace {

// A file's name may be any bytes, but one that is not UTF-8 would spoil a whole XML file.
std::string as_utf8(const std::string& bytes) {
  using Json = nlohmann::json;
  return Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
}

}  // namespace

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : as_utf8(tools::printable(text))) {
    switch (letter) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

std::string markdown_text(std::string_view text) {
  constexpr std::string_view kMarkup = "\\`*_[]|~$";
  const std::string plain = xml_text(text);
  const auto is_word = [&](std::size_t i) {
    return i < plain.size() && std::isalnum(static_cast<unsigned char>(plain[i])) != 0;
  };
  std::string escaped;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const bool joins_words = plain[i] == '_' && i > 0 && is_word(i - 1) && is_word(i + 1);
    if (kMarkup.find(plain[i]) != std::string_view::npos && !joins_words) escaped += '\\';
    escaped += plain[i];
  }
  return escaped;
}

std::string figure_text(double value) {
  if (value >= 99.95) return tools::count_text(static_cast<std::size_t>(std::llround(value)));
  const int decimals = value > 0 ? 2 - static_cast<int>(std::floor(std::log10(value * 1.0005))) : 0;
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string table(const std::vector<Row>& rows, std::size_t text_columns) {
  std::string text;
  for (const Row& row : rows) {
    for (const std::string& cell : row) text += cell.empty() ? "| " : "| " + cell + " ";
    text += "|\n";
    if (&row != rows.data()) continue;
    for (std::size_t column = 0; column < row.size(); ++column)
      text += column < text_columns ? "|---" : "|--:";
    text += "|\n";
  }
  return text;
}

std::string with_region(std::string page, const std::string& name, const std::string& content,
                        const std::string& origin) {
  const auto only = [&](const std::string& marker) {
    const std::size_t at = page.find(marker);
    if (at == std::string::npos) throw tools::BadInput(origin, "lacks the marker " + marker);
    if (at != page.rfind(marker)) throw tools::BadInput(origin, "repeats the marker " + marker);
    return at;
  };
  const std::string opening = "<!-- begin " + name + " -->", closing = "<!-- end " + name + " -->";
  const std::size_t start = only(opening) + opening.size(), end = only(closing);
  // Rewriting a region would wipe out another's marker that had strayed into it.
  if (page.find("<!--", start) != end)
    throw tools::BadInput(origin, "the next comment after " + opening + " must be " + closing);
  // The blank lines keep a table apart from the comments.
  return page.replace(start, end - start, "\n\n" + content + '\n');
}

std::string targets_table(const std::vector<Target>& targets, bool is_trial) {
  constexpr std::array kSides{"At least ", "At most ", "Under "};
  std::vector<Row> rows{{"Measure", "Target", "Measured", "Verdict"}};
  for (const auto& [measure, value, side, bound] : targets) {
    const bool is_met = std::array{value >= bound, value <= bound, value < bound}.at(side);
    rows.push_back({measure, kSides.at(side) + tools::number_text(bound), figure_text(value),
                    is_trial ? "Trial only"
                    : is_met ? "Met"
                             : "**Missed**"});
  }
  return table(rows, rows[0].size());
}

}  // namespace throng::bench
