#include "tools/messages.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

namespace throng::tools {
namespace {

const Failure kOutOfMemory(Failure::kOther, "out of memory");

}  // namespace
namespace {

constexpr std::size_t kLongestQuote = 60;

// Levenshtein's distance, ignoring the case of `typed`.
std::size_t edit_distance(std::string_view typed, std::string_view known) {
  std::vector<std::size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const bool same = std::tolower(static_cast<unsigned char>(letter)) == known[i - 1];
      diagonal = std::exchange(row[i], std::min({diagonal + (same ? 0 : 1), row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

}  // namespace

Failure Failure::current() {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure;
  } catch (const BadInput& fault) {
    return {kBadInput, fault.what()};
  } catch (const std::bad_alloc&) {
    // Made in advance, and copied without memory.
    return kOutOfMemory;
  } catch (const std::exception& fault) {
    return {kOther, fault.what()};
  }
}

std::string printable(std::string_view text, std::size_t longest) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string quote;
  for (const char letter : text) {
    if (quote.size() >= longest && !continues_character(letter)) return quote + "...";
    const auto byte = static_cast<unsigned char>(letter);
    if (std::iscntrl(byte) != 0) {
      quote += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    } else {
      quote += letter;
    }
  }
  return quote;
}

std::string in_quotes(std::string_view text) { return '"' + printable(text, kLongestQuote) + '"'; }

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string number_text(double value) {
  constexpr int kDigits = 10;
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::general, kDigits).ptr};
}

std::string count_text(std::size_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string counted(std::size_t count, const std::string& noun) {
  return count_text(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string point_text(const Vec3d& point) {
  const auto whole = [](double part) { return std::to_string(std::llround(part)); };
  return "[" + whole(point.x) + ", " + whole(point.y) + ", " + whole(point.z) + "]";
}

std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known) {
  constexpr std::size_t kLongestList = 10;
  std::string message = "unknown " + std::string(kind) + " " + in_quotes(word);
  if (known.empty()) return message;
  const std::string_view typed = word.substr(0, kLongestQuote);
  const auto distance = [&](std::string_view name) {
    return edit_distance(typed, name.substr(0, kLongestQuote));
  };
  message += "; did you mean " + in_quotes(*std::ranges::min_element(known, {}, distance)) + "?";
  if (known.size() == 1 || known.size() > kLongestList) return message;
  for (const std::string_view& name : known)
    message += (&name == known.data() ? " Known: " : ", ") + printable(name, kLongestQuote);
  return message;
}

}  // namespace throng::tools
