#pragma once

#include <cstdint>
#include <string_view>

namespace throng::tools {

// FNV-1a, which is the same on every machine. It catches damage and mix-ups, not forgery.
inline std::uint64_t digest_of(std::string_view bytes) {
  std::uint64_t digest = 0xCBF29CE484222325U;
  for (const char byte : bytes) digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return digest;
}

}  // namespace throng::tools
