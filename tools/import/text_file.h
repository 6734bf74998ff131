// Text as editors save it.
#pragma once

#include <string>
#include <string_view>

#include "tools/import/input_file.h"

namespace throng::tools {

bool is_utf16(std::string_view bytes);

// As UTF-8 with no byte-order mark, and with each line ended by a line feed alone. UTF-16 is converted.
std::string as_text(std::string bytes, const std::string& file);
std::string read_text_file(const std::filesystem::path& path, const Limit& limit);

}  // namespace throng::tools
