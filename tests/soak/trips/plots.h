// The random buildings and ground that trips cross, each sized to the character.
#pragma once

#include "tests/support/scenes.h"
#include "tests/support/seeded.h"

namespace throng::test {

inline constexpr double kPlotReach = 600;  // cm from the middle of a plot to each side

// Places on the floor, in an order in which they may be walkable.
using Tour = std::vector<Vec3d>;

// It stands on z = 0, round the origin.
struct Plot {
  const char* name;
  Mesh mesh{};
  Tour tour{};
};

Plot random_plot(Dice& dice, const throng_profile_def& profile);

}  // namespace throng::test
