// Straight lines along a navigation mesh, as seen from above.
#pragma once

#include "engine/navigation/nav_mesh.h"

namespace throng::engine {

// The polygons that a ray may enter.
enum class Passes {
  kPlain,  // those that cost no more than their length
  kFirm,   // all but rims, unless it is on one
  kOpen,   // all but closed areas
  kFirmAndOpen,
  kAll,
};

struct RayEnd {
  NavPlace place;
  float t = 1;
  Vec2f normal{};  // of what blocked it, or zero
  bool is_cut_short = false, has_met_rim = false;
  const Link* first_link = nullptr;  // of the start's polygon

  [[nodiscard]] bool is_blocked() const { return normal.x != 0 || normal.y != 0; }
};

RayEnd cast_ray(const NavMesh& mesh, const NavPlace& from, const Vec3d& to, Passes passes,
                std::size_t most_links = SIZE_MAX);

// Whether a ray ends at the point, and on its storey.
inline bool ends_at(const NavMesh& mesh, const RayEnd& end, const Vec3d& point) {
  return !end.is_blocked() && !end.is_cut_short && abs(end.place.point.z - point.z) <= mesh.height_slack();
}

// As far as the mesh's edges let it slide.
NavPlace slide(const NavMesh& mesh, NavPlace from, Vec2f motion, Passes passes);

}  // namespace throng::engine
