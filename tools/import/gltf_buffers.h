// The bytes that a glTF file holds or names. tinygltf would take + for a space, and refuse spare bytes.
#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace throng::tools {

// `own` is a GLB's binary chunk. A buffer that only stands in for what meshopt decodes is left empty.
std::vector<tinygltf::Buffer> read_gltf_buffers(const nlohmann::json& root, std::string_view own,
                                                const std::filesystem::path& path);

}  // namespace throng::tools
