// FBX and Collada, through assimp. A build without that refuses them.
#pragma once

#include <filesystem>

#include "tools/import/axes.h"
#include "tools/import/imported_mesh.h"

namespace throng::tools {

struct DeclaredMesh {
  ImportedMesh mesh;
  Axes axes;  // as the file declares them
};

// With every node's mesh in its place. Unless it `keeps_axes`, a scene whose up is neither Y nor Z is turned
// to have Y up.
DeclaredMesh read_assimp_file(const std::filesystem::path& path, bool keeps_axes);

}  // namespace throng::tools
