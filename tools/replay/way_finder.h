// Asks the engine for the path from a character to a goal, in a form that can be drawn.
#pragma once

#include <throng/throng.hpp>

#include "tools/scenario/mesh.h"

namespace throng::tools {

struct Way {
  std::vector<Vec3d> corners;  // with both ends; none from off the mesh
  double length = 0;           // cm
  bool arrives = false;        // otherwise it ends as near as it can
};

class WayFinder {
 public:
  // `world` must outlive this. `polygons` is about how many the mesh has.
  WayFinder(World& world, throng_profile profile, std::size_t polygons)
      : world_(world), profile_(profile), polygons_(polygons) {}

  // A box is entered at about its nearest to `toward`.
  Way find(const Vec3d& feet, const throng_goal& goal, const Vec3d& toward);
  // Adds corners where the ground rises or falls between two, as on stairs.
  void lay_on_ground(Way& way);
  // Whether someone there is on the way, or can walk straight to its next corner.
  bool serves(const Way& way, const Vec3d& feet);

  // An estimate, in searches across a room. It is no time, so that a replay is the same on any machine.
  [[nodiscard]] double work() const { return work_; }

 private:
  Way search(const Vec3d& feet, const Vec3d& point);
  throng_nav_hit cast(const Vec3d& from, const Vec3d& to);

  World& world_;
  throng_profile profile_;
  std::size_t polygons_;
  double work_ = 0;
};

}  // namespace throng::tools
