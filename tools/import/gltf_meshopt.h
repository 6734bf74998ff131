// Buffer views that meshopt has compressed.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

namespace throng::tools {

inline constexpr std::array kMeshoptExtensions{"KHR_meshopt_compression", "EXT_meshopt_compression"};

struct MeshoptStream {
  std::span<const unsigned char> bytes;
  std::size_t count, stride;  // of the elements that it decodes to
  std::string mode, filter;
};

std::vector<unsigned char> decode_meshopt(const MeshoptStream& stream, const std::string& place);

}  // namespace throng::tools
