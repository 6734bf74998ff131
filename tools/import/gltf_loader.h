// Gives tinygltf only what it reads safely and rightly.
#pragma once

#include <tiny_gltf.h>

#include <filesystem>

namespace throng::tools {

// Refuses a file whose geometry needs an extension that we lack. Images are never opened. A primitive keeps
// its Draco extension only if it has no plain data, and then has no indices.
tinygltf::Model load_gltf(const std::filesystem::path& path);

}  // namespace throng::tools
