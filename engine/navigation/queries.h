// The host's questions about a navigation mesh, one at a time.
#pragma once

#include <vector>

#include "engine/navigation/path.h"

namespace throng::engine {

// Appends the corners, from the start on. The result's `first_corner` is left to the caller.
throng_path find_path(const NavMesh& mesh, const Vec3d& start, const Vec3d& goal, PathScratch& scratch,
                      std::vector<throng_corner>* corners);

std::optional<Vec3d> pick_reachable_point(const NavMesh& mesh, const Vec3d& start, double range,
                                          std::uint64_t seed);

throng_nav_hit cast_nav_ray(const NavMesh& mesh, const Vec3d& start, const Vec3d& end);

struct MeshListing {
  std::vector<throng_nav_polygon> polygons;
  std::vector<double> vertices;
};

// `keys` are of all its tiles, which are linked.
MeshListing list_mesh(const NavMesh& mesh, std::span<const TileKey> keys);

}  // namespace throng::engine
