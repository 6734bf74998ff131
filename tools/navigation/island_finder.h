// Which islands lie at a point, or in a box.
#pragma once

#include <optional>
#include <set>

#include "tools/navigation/island_mesh.h"

namespace throng::tools {

class IslandFinder {
 public:
  // `mesh` must outlive this.
  explicit IslandFinder(const IslandMesh& mesh);

  // Of a point of the mesh. Where storeys overlap, that of the polygon that is nearest in height.
  [[nodiscard]] std::optional<std::uint32_t> at(const Vec3d& point) const;
  [[nodiscard]] std::set<std::uint32_t> in(const Bounds& box) const;

 private:
  // Strips run along Y, and are as wide as the widest polygon.
  struct Entry {
    double strip, y;  // of its low corner
    std::size_t polygon;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  // Gives the island and the part inside of each polygon that reaches into the box.
  template <class Visit>
  void for_each_piece(const Bounds& box, Visit visit) const;

  const IslandMesh& mesh_;
  double widest_ = 1;           // cm
  std::vector<Entry> entries_;  // in order
};

}  // namespace throng::tools
