// What must hold of the answers to navigation queries, whatever the mesh.
#pragma once

#include "tests/fuzz/checks.h"

namespace throng::fuzz {

inline void check_paths(std::span<const throng_path> paths, std::span<const throng_corner> corners) {
  for (const throng_path& path : paths) {
    check(path.first_corner + path.corner_count <= corners.size(), "a path runs past the last corner");
    check(path.cause <= THRONG_CAUSE_GONE, "a path has an unknown cause");
    check((path.corner_count == 0) == (path.cause == THRONG_CAUSE_OFF_MESH),
          "a path's corners and its cause disagree");
    check(std::isfinite(path.length) && path.length >= 0, "a path has no length");
  }
  for (const throng_corner& corner : corners) {
    check(are_finite(corner.point), "a corner is not finite");
    check((corner.link.number != 0) ==
              (corner.travel == THRONG_TRAVEL_JUMP || corner.travel == THRONG_TRAVEL_LADDER),
          "a corner's travel and its link disagree");
  }
}

inline void check_nav_hit(const throng_nav_hit& hit) {
  check(hit.t >= 0 && hit.t <= 1 && are_finite(hit.point) && are_finite(hit.normal),
        "a hit on the mesh is not finite");
}

inline void check_nav_mesh(std::span<const throng_nav_polygon> polygons,
                           std::span<const double> coordinates) {
  check(are_finite(coordinates), "a vertex of the mesh is not finite");
  for (const throng_nav_polygon& polygon : polygons) {
    check(
        polygon.vertex_count >= 3 && 3 * (polygon.first_vertex + polygon.vertex_count) <= coordinates.size(),
        "a polygon lacks vertices");
    check(polygon.island < polygons.size(), "there are more islands than polygons");
  }
}

}  // namespace throng::fuzz
