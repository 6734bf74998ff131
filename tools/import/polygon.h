// Faces with any number of corners.
#pragma once

#include "tools/import/imported_mesh.h"

namespace throng::tools {

// Ear clipping takes quadratic time.
inline constexpr std::size_t kMostCorners = 4096;

std::string too_many_corners(std::size_t corners);

struct Polygons {
  // One with under three corners is left out, and counted.
  void end_face();
  [[nodiscard]] std::size_t triangle_count() const { return corners.size() - 2 * ends.size(); }

  std::vector<Vec3d> vertices;
  std::vector<std::uint32_t> corners;  // of one face after another
  std::vector<std::size_t> ends;       // of each face, in `corners`
  std::size_t short_faces = 0;
};

// A concave face keeps its notches. A convex one becomes a fan from its first corner.
ImportedMesh triangulate(Polygons polygons, Dropped dropped);

}  // namespace throng::tools
