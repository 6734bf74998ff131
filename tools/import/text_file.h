// Text as editors save it.
#pragma once

#include <string>
#include <string_view>

#include "tools/import/input_file.h"

namespace throng::tools {

inline bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

// `encoding` is as iconv names it. A refusal gives the line within `place`.
std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& place);

// From UTF-8, or UTF-16 with a byte-order mark. The result has no mark, and a line feed alone ends each line.
std::string as_text(std::string bytes, const std::string& file);
std::string read_text_file(const std::filesystem::path& path, const Limit& limit);

// Such as "a.obj: line 3", of the letter that follows `before`.
std::string place_after(std::string_view before, const std::string& file);

}  // namespace throng::tools
