// Detour's searches, in our axes. One for each thread.
#pragma once

#include <optional>

#include "engine/navigation/nav_mesh.h"

class dtNavMeshQuery;

namespace throng::engine {

struct NavPlace {
  Polygon polygon;
  Vec3f point;
};

class NavQuery {
 public:
  // Must be called before the rest, and again after the mesh is updated. Only the first call allocates.
  void use(const NavMesh& mesh);
  [[nodiscard]] bool was_ever_used() const { return mesh_ != nullptr; }
  [[nodiscard]] const NavMesh& mesh() const { return *mesh_; }

  // The nearest place to a character's feet. `guess` is tried first.
  [[nodiscard]] std::optional<NavPlace> locate(const Vec3f& feet, Polygon guess = 0) const;
  // The place from which the feet can come within `reach` of a box that the mesh itself may not enter.
  [[nodiscard]] std::optional<NavPlace> locate_goal(const collision::Box& goal, float reach) const;
  // As far toward a point as the mesh's edges let it slide.
  [[nodiscard]] NavPlace slide(const NavPlace& from, const Vec3f& toward) const;
  [[nodiscard]] bool can_walk_straight(const NavPlace& from, const Vec3f& to) const;

  [[nodiscard]] std::vector<Polygon> polygons_in(const collision::Box& box) const;
  [[nodiscard]] Vec3f nearest_on(Polygon polygon, const Vec3f& point) const;

  // The first portals on the way. False if there is no way.
  bool find_path(const NavPlace& from, const NavPlace& to, jobs::List<Portal>& portals, bool& reaches_end);

 private:
  std::shared_ptr<dtNavMeshQuery> detour_;
  const NavMesh* mesh_ = nullptr;
  std::uint64_t version_ = 0;
  jobs::List<NavMesh::Link> links_;
};

// A way is looked along for at most this many portals.
inline constexpr std::size_t kMostPortals = 24;

}  // namespace throng::engine
