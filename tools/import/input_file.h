// The bytes of a file that the user named.
#pragma once

#include <filesystem>
#include <string>

#include "tools/limits.h"

namespace throng::tools {

// A file that is too large is refused unread.
std::string read_bytes(const std::filesystem::path& path, const Limit& limit);

// Up to `count` bytes. There are none for a pipe, which would lose them, or for a file that cannot be read.
std::string peek_at(const std::filesystem::path& path, std::size_t count);

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace throng::tools
