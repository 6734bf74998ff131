// Questions about short ways that do not follow the grid.
#pragma once

#include <optional>

#include "engine/baking/footholds.h"

namespace throng::engine::baking {

class Prober {
 public:
  Prober(std::span<const Face> faces, const NavSize& size);

  // Whether it can walk straight between two points of the mesh, with a brush against a wall at most.
  bool joins(const Vec3d& from, const Vec3d& to);
  [[nodiscard]] std::uint64_t effort_of_joins() const { return lenient_.effort(); }
  // The heights that it leaves and lands at if it steps off a brink toward a point, if it may. `brink` is
  // only near the floor.
  std::optional<std::pair<double, double>> drop_from(const Vec3d& brink, const Vec2d& toward);

 private:
  FootholdFinder exact_;
  FootholdFinder lenient_;  // for a capsule that is a little slimmer, and reaches a little farther
  double max_drop_;
};

}  // namespace throng::engine::baking
