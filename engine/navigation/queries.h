// The host's questions about a navigation mesh, one at a time.
#pragma once

#include <vector>

#include "engine/navigation/path.h"

namespace throng::engine {

// Appends the corners, from the start on. The result's `first_corner` is left to the caller.
throng_path find_path(const NavMesh& mesh, const Vec3d& start, const Vec3d& goal, PathScratch& scratch,
                      std::vector<throng_corner>* corners);

// Picks points that can be walked to. The work grows with the ground in range, once for each new start.
class PointPicker {
 public:
  // Ground that a walk gets to, with where it gets there and after how far.
  struct Arrival {
    NavPlace place;
    double walked;
  };

  PointPicker(const NavMesh& mesh, double range) : mesh_(&mesh), range_(range) {}

  std::optional<Vec3d> pick(const Vec3d& start, std::uint64_t seed);

 private:
  void start_from(const Vec3d& start);
  [[nodiscard]] Rectangle<float> box_of(const Arrival& arrival) const;

  const NavMesh* mesh_;
  double range_;
  std::optional<Vec3d> start_;
  std::vector<Arrival> ground_;
  std::vector<double> areas_so_far_;
};

// It sets every byte of the hit, padding too.
void cast_nav_ray(const NavMesh& mesh, const Vec3d& start, const Vec3d& end, throng_nav_hit& hit);

struct MeshListing {
  std::vector<throng_nav_polygon> polygons;
  std::vector<double> vertices;
};

// `keys` are of all its tiles, which are linked.
MeshListing list_mesh(const NavMesh& mesh, std::span<const TileKey> keys);

}  // namespace throng::engine
