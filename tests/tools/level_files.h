// A fixture for tests that write level files and read them back.
#pragma once

#include <algorithm>
#include <bit>

#include "tests/support/command.h"
#include "tools/scenario/level_file.h"

namespace throng::test {

class LevelFileTest : public CommandTest {
 protected:
  // In the file's own numbers.
  tools::LevelFile import(const std::string& name, const std::string& bytes) {
    tools::ImportOptions as_written;
    as_written.units = "cm";
    as_written.up = "z";
    return tools::read_level_file(write(name, bytes), as_written);
  }

  testing::AssertionResult refuses_level(const std::string& name, const std::string& bytes,
                                         const std::string& words) {
    write(name, bytes);
    return refuses("inspect " + name, words);
  }
};

using Corners = std::array<Vec3d, 3>;

template <class Number>
std::string binary(std::initializer_list<Number> numbers, std::endian order = std::endian::little) {
  std::string bytes;
  for (const Number number : numbers) {
    auto each = std::bit_cast<std::array<char, sizeof(Number)>>(number);
    if (order != std::endian::native) std::ranges::reverse(each);
    bytes.append(each.begin(), each.end());
  }
  return bytes;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

inline std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

// The same text, as different editors save it.
inline std::vector<std::string> savings_of(const std::string& text) {
  return {text,
          "\xEF\xBB\xBF" + text,
          as_utf16(text),
          "\xFE\xFF" + ('\0' + as_utf16(text).substr(2, 2 * text.size() - 1)),
          replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          replaced(text, " ", "\t"),
          text + "\n\n",
          text + "\x1A"};
}

}  // namespace throng::test
