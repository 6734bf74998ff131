#pragma once

#include <filesystem>

#include "tools/import/imported_mesh.h"

namespace throng::tools {

// Takes the faces of a Wavefront OBJ file. Its materials are never opened.
ImportedMesh read_obj_file(const std::filesystem::path& path);

}  // namespace throng::tools
