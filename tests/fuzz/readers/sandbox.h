// What the targets that read files have in common.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace throng::fuzz {

inline std::string_view bytes_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// In a temporary folder that lasts as long as the process. Returns the file's path.
std::string write_file(const std::string& name, std::string_view bytes);

// `work` may succeed, or refuse its input in one printable line. Anything else ends the process.
void attempt(const std::function<void()>& work);

// As `throng inspect` does.
void inspect_level(const std::string& name, std::string_view bytes);

}  // namespace throng::fuzz
