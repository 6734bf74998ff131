// The heights inside a tile's polygons, which Detour calls the detail mesh. Recast's own builder aborts when
// its Delaunay step finds no triangle. This one only halves edges, which cannot fail.
#pragma once

#include <vector>

struct rcCompactHeightfield;
struct rcPolyMesh;

namespace throng::engine {

// Laid out as dtNavMeshCreateParams wants them.
struct DetailMesh {
  std::vector<unsigned> polygons;        // first corner, corners, first triangle, triangles
  std::vector<float> corners;            // x, up, y
  std::vector<unsigned char> triangles;  // three corners, and which edges lie on the polygon's outline
};

DetailMesh detail_mesh_of(const rcPolyMesh& mesh, const rcCompactHeightfield& space);

}  // namespace throng::engine
