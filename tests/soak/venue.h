// A sealed building for a dense crowd. Its storeys are all alike, and rise along X or are flat.
#pragma once

#include "tests/soak/pieces.h"

namespace throng::soak {

class Venue {
 public:
  // `half` is from the middle to each wall. Every storey has room for a capsule of this radius and height.
  Venue(Dice& dice, int storeys, double half, double radius, double height);

  [[nodiscard]] std::vector<Piece> pieces() const;
  // For the feet of a capsule of this radius, just clear of the floor and the walls.
  Vec3d random_place(Dice& dice, double radius) const;

 private:
  [[nodiscard]] double floor_at(double x) const;

  int storeys_;
  double half_;
  std::vector<Vec3d> outline_;  // of the lowest floor in X and Z; neither ever falls
  double spacing_;              // between storeys
  double gallery_edge_;         // the Y at which the upper storeys end
};

}  // namespace throng::soak
