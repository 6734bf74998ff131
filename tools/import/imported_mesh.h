// What a mesh file gives, in the file's own units and axes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/import/region.h"

namespace throng::tools {

// How many of each kind of thing were left out. The keys are plural nouns, such as "lines".
using Dropped = std::map<std::string, std::size_t>;

struct ImportedMesh {
  std::vector<Vec3d> vertices;
  std::vector<std::uint32_t> indices;  // three for each triangle
  Dropped dropped;
  std::vector<Region> regions{};
};

// The refusal of a scene in which only those are left.
inline constexpr const char* kOnlySkinned =
    "has only skinned meshes, which are taken for characters and left out; export the level with no skin";

}  // namespace throng::tools
