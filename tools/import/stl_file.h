#pragma once

#include <filesystem>

#include "tools/import/imported_mesh.h"

namespace throng::tools {

// Text or binary.
ImportedMesh read_stl_file(const std::filesystem::path& path);

}  // namespace throng::tools
