#pragma once

#include <filesystem>

#include "tools/import/imported_mesh.h"

namespace throng::tools {

// Text, or binary in either byte order. Coordinates keep double precision.
ImportedMesh read_ply_file(const std::filesystem::path& path);

}  // namespace throng::tools
