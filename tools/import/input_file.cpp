#include "tools/import/input_file.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "tools/messages.h"

namespace throng::tools {

std::string read_bytes(const std::filesystem::path& path, const Limit& limit) {
  std::error_code has_no_size;
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  std::string bytes;
  if (!has_no_size) {
    require_within(limit, size, path.string());
    bytes.reserve(size);
  }
  const Limit& tighter = has_no_size && kPipeLimit.most < limit.most ? kPipeLimit : limit;
  std::ifstream file(path, std::ios::binary);
  std::array<char, 1 << 16> chunk;
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    const auto more = static_cast<std::size_t>(file.gcount());
    if (bytes.size() + more > tighter.most) throw BadInput(path.string(), "goes " + past(tighter));
    bytes.append(chunk.data(), more);
  }
  if (!file.eof()) throw BadInput(path.string(), "cannot be read: " + std::generic_category().message(errno));
  return bytes;
}

std::string peek_at(const std::filesystem::path& path, std::size_t count) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  std::string start(count, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(static_cast<std::size_t>(file.read(start.data(), std::ssize(start)).gcount()));
  return start;
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

}  // namespace throng::tools
