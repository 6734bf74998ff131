#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "tools/import/axes.h"

namespace throng::tools {

struct ImportedMesh {
  std::vector<Vec3d> vertices;
  std::vector<std::uint32_t> indices;  // three for each triangle
};

// Takes the faces of a Wavefront OBJ file. Materials, lines and points are ignored.
ImportedMesh read_obj_file(const std::filesystem::path& path, const Axes& axes);

}  // namespace throng::tools
