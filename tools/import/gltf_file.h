#pragma once

#include <filesystem>

#include "tools/import/imported_mesh.h"

namespace throng::tools {

// Takes the default scene of a .gltf or .glb file, with every node's mesh in its place.
ImportedMesh read_gltf_file(const std::filesystem::path& path);

}  // namespace throng::tools
