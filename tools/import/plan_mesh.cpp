#include "tools/import/plan_mesh.h"

#include "tools/import/plan_triangles.h"
#include "tools/limits.h"
#include "tools/messages.h"

namespace throng::tools {

Figure floor_of(const Geos& geos, std::vector<Figure> polygons, const PlanChanges& changes) {
  for (const std::vector<Vec3d>& corners : changes.added) polygons.push_back(geos.polygon_of(corners));
  Figure area = geos.union_of(std::move(polygons));
  std::vector<Figure> removed;
  for (const std::vector<Vec3d>& corners : changes.removed) removed.push_back(geos.polygon_of(corners));
  if (!removed.empty()) area = geos.make(GEOSDifference_r, area, geos.union_of(std::move(removed)));
  // Polygons that cross make corners of their own. Each ring has at least three, and repeats one.
  const auto corners =
      static_cast<std::uint64_t>(GEOSGetNumCoordinates_r(geos.context(), area.get())) * 3 / 4;
  if (corners > kPlanCornerLimit.most)
    throw BadInput(geos.place(), "the union of its polygons goes " + past(kPlanCornerLimit));
  return area;
}

std::vector<Wall> walls_along(const Geos& geos, const Figure& figure, double height) {
  std::vector<Wall> walls;
  for (const std::vector<Vec3d>& at : geos.lines_of(figure.get())) {
    for (std::size_t i = 1; i < at.size(); ++i) walls.push_back({at[i - 1], at[i], height});
  }
  return walls;
}

ImportedMesh mesh_of_plan(const Geos& geos, const Figure& floor, std::vector<Wall> walls,
                          const PlanChanges& changes, double centimetres) {
  constexpr double kDoorwayTolerance = 0.1;  // cm
  Triangles triangles = triangles_within(geos, floor.get());
  for (const auto& [from, to, height] :
       open_doorways(std::move(walls), changes.doorways, kDoorwayTolerance / centimetres)) {
    const Vec3d up{0, 0, height};
    triangles.push_back({from, to, to + up});
    triangles.push_back({from, to + up, from + up});
  }
  ImportedMesh mesh;
  for (const auto& triangle : triangles) {
    for (const Vec3d& corner : triangle) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back(corner);
    }
  }
  return mesh;
}

}  // namespace throng::tools
