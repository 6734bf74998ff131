// A whole navigation mesh, and its islands.
#pragma once

#include <string>
#include <throng/throng.hpp>

#include "tools/scenario/mesh.h"

namespace throng::tools {

// Polygons that are joined either way.
struct Island {
  double area = 0;  // cm^2, seen from above
  Bounds bounds{};
  std::vector<std::size_t> polygons;
};

// As in the OBJ file and the tables.
inline std::string island_name(std::size_t number) { return "island_" + std::to_string(number); }

struct IslandMesh {
  IslandMesh(World& world, throng_profile profile);

  [[nodiscard]] std::span<const Vec3d> corners(std::size_t polygon) const {
    return std::span(vertices).subspan(polygons[polygon].first_vertex, polygons[polygon].vertex_count);
  }
  [[nodiscard]] Bounds bounds(std::size_t polygon) const;

  std::vector<throng_nav_polygon> polygons;
  std::vector<Vec3d> vertices;
  std::vector<Island> islands;  // largest first
};

}  // namespace throng::tools
