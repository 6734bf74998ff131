#include "tools/import/text_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "tools/messages.h"

namespace throng::tools {
namespace {

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> kLeadBits{0, 0xC0, 0xE0, 0xF0};
  const std::size_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(kLeadBits[more] | code >> 6 * more);
  for (std::size_t i = more; i-- > 0;) text += static_cast<char>(0x80U | (code >> 6 * i & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) {
    const auto byte = [&](bool second) -> char32_t {
      return static_cast<unsigned char>(bytes[second ? at + 1 : at]);
    };
    return byte(!big_endian) << 8 | byte(big_endian);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    const bool is_pair = code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size();
    if (is_pair) code = 0x10000 + ((code & 0x3FFU) << 10 | (unit(at += 2) & 0x3FFU));
    append_utf8(text, code);
  }
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t length = std::min(text.find('\r'), text.size());
  for (std::size_t i = length; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[length++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(length);
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  // With no byte-order mark, it shows as a zero beside each of the first letters.
  const auto is_zero = [&](std::size_t i) { return bytes[i] == '\0'; };
  return bytes.size() >= 4 && is_zero(0) != is_zero(1) && is_zero(0) == is_zero(2) &&
         is_zero(1) == is_zero(3);
}

std::string as_text(std::string bytes, const std::string& file) {
  if (is_utf16(bytes)) bytes = from_utf16(bytes, bytes[0] == '\xFE' || bytes[0] == '\0');
  std::size_t marks = 0;
  while (bytes.compare(marks, 3, "\xEF\xBB\xBF") == 0) marks += 3;
  bytes.erase(0, marks);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // as DOS's `copy` leaves
  if (bytes.find('\0') != std::string::npos) throw BadInput(file, "is not text in UTF-8 or UTF-16");
  unify_line_ends(bytes);
  return bytes;
}

std::string read_text_file(const std::filesystem::path& path, const Limit& limit) {
  return as_text(read_bytes(path, limit), path.string());
}

}  // namespace throng::tools
