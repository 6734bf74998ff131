#include "tools/import/text_file.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "tools/messages.h"

namespace throng::tools {
namespace {

void unify_line_ends(std::string& text) {
  std::size_t length = std::min(text.find('\r'), text.size());
  for (std::size_t i = length; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[length++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(length);
}

}  // namespace

std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& place) {
  constexpr std::size_t kMostGrowth = 3;  // a byte of a code page may take three
  std::string text(kMostGrowth * bytes.size(), '\0');
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw BadInput(place,
                   "is in " + printable(encoding) + ", which this system cannot read; save it as UTF-8");
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  if (unread > 0) throw BadInput(place_after(text, place), "is not valid " + encoding + "; save it as UTF-8");
  return text;
}

std::string as_text(std::string bytes, const std::string& file) {
  if (has_utf16_mark(bytes)) bytes = to_utf8(std::move(bytes), "UTF-16", file);
  std::size_t marks = 0;
  while (bytes.compare(marks, 3, "\xEF\xBB\xBF") == 0) marks += 3;
  bytes.erase(0, marks);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // as DOS's `copy` leaves
  unify_line_ends(bytes);
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    throw BadInput(place_after({bytes.data(), zero}, file),
                   "has a zero byte, so it is not text in UTF-8, or in UTF-16 with a byte-order mark; "
                   "save it as UTF-8");
  }
  return bytes;
}

std::string read_text_file(const std::filesystem::path& path, const Limit& limit) {
  return as_text(read_bytes(path, limit), path.string());
}

std::string place_after(std::string_view before, const std::string& file) {
  return file + ": line " + std::to_string(1 + std::ranges::count(before, '\n'));
}

}  // namespace throng::tools
