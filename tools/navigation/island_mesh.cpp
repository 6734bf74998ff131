#include "tools/navigation/island_mesh.h"

#include "tools/simulation/engine_calls.h"

namespace throng::tools {

IslandMesh::IslandMesh(World& world, throng_profile profile) {
  const throng_nav_polygon* listed = nullptr;
  const double* numbers = nullptr;
  std::size_t polygon_count = 0;
  std::size_t vertex_count = 0;
  must(Status::of(throng_get_nav_mesh, world.get(), profile, &listed, &polygon_count, &numbers,
                  &vertex_count));
  polygons.assign(listed, listed + polygon_count);
  for (std::size_t i = 0; i < vertex_count; ++i)
    vertices.push_back({numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]});

  for (std::size_t polygon = 0; polygon < polygons.size(); ++polygon) {
    if (polygons[polygon].island >= islands.size()) islands.resize(polygons[polygon].island + 1);
    Island& island = islands[polygons[polygon].island];
    const Bounds own = bounds(polygon);
    island.bounds = island.polygons.empty() ? own : island.bounds.with(own);
    island.polygons.push_back(polygon);
    const std::span<const Vec3d> points = corners(polygon);
    for (std::size_t i = 2; i < points.size(); ++i)
      island.area += area_normal_of({points[0], points[i - 1], points[i]}).z / 2;
  }
}

Bounds IslandMesh::bounds(std::size_t polygon) const {
  Bounds box{corners(polygon)[0], corners(polygon)[0]};
  for (const Vec3d& corner : corners(polygon)) box = box.with_point(corner);
  return box;
}

}  // namespace throng::tools
