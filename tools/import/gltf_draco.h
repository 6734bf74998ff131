// Primitives that Draco has compressed.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace throng::tools {

inline constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";

// As the buffers of a plain list of triangles would hold it.
struct DracoMesh {
  std::vector<unsigned char> positions;
  std::size_t vertex_count;
  int component;                       // glTF's componentType of the positions
  std::vector<unsigned char> corners;  // 32 bits each
};

// `position_id` is that attribute's id within the stream.
DracoMesh decode_draco(std::span<const unsigned char> bytes, std::uint32_t position_id,
                       const std::string& place);

}  // namespace throng::tools
