// A random level, with the size of character and the tick rate that are tried in it.
#pragma once

#include "tests/soak/trips/plots.h"

namespace throng::test {

struct Site {
  explicit Site(Dice& dice);

  // That of the plot whose middle is nearest.
  [[nodiscard]] const char* name_at(const Vec3d& place) const;

  throng_profile_def profile;
  double tick_rate;
  Vec3d position;           // of the mesh's origin
  Mesh mesh;                // already turned
  std::vector<Plot> plots;  // with no meshes, and with their tours in the world's frame
  std::vector<Vec3d> middles;
};

}  // namespace throng::test
