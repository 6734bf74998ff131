#include "bench/report/markdown.h"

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

std::string table_row(const Row& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += cell.empty() ? " |" : " " + cell + " |";
  return line + '\n';
}

std::string table(const std::vector<Row>& rows, std::size_t text_columns) {
  std::string text = table_row(rows.at(0)) + '|';
  for (std::size_t column = 0; column < rows[0].size(); ++column)
    text += column < text_columns ? "---|" : "--:|";
  text += '\n';
  for (std::size_t row = 1; row < rows.size(); ++row) text += table_row(rows[row]);
  return text;
}

}  // namespace throng::bench
