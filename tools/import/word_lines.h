// Text as lines of words.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::tools {

// The whole text as a number with a decimal point. It may be NaN or infinite.
std::optional<double> parse_number(std::string_view text);

// Without the spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

// Walks the lines that hold more than blanks and a # comment.
class WordLines {
 public:
  WordLines(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {}

  bool next();

  [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }
  // The line without its comment.
  [[nodiscard]] std::string_view text() const { return text_; }
  // What follows this line.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::string place() const {
    return line_ == 0 ? file_ : file_ + ": line " + std::to_string(line_);
  }

  // Refuses anything but a finite number with a decimal point.
  [[nodiscard]] double number_in(std::string_view text) const;
  [[nodiscard]] double number(std::size_t word) const { return number_in(words_[word]); }

 private:
  std::string_view text_, rest_;
  std::string file_;
  std::vector<std::string_view> words_;
  std::size_t line_ = 0;
};

}  // namespace throng::tools
