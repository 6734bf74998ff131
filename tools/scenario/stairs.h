// Real steps: a straight flight, and a dog-leg stairwell. Lengths are in centimetres.
#pragma once

#include "tools/scenario/mesh.h"

namespace throng::tools {

// Where stairs meet a floor. Left and right are those of someone who steps out.
struct Mouth {
  [[nodiscard]] Vec3d middle() const { return (left + right) * 0.5; }
  [[nodiscard]] Vec3d outward() const { return unit(cross(left - right, Vec3d{0, 0, 1})); }

  Vec3d left, right;
};

struct Stairs {
  Mesh mesh;
  std::vector<Vec3d> footprint;  // its corners, seen from above
  std::vector<Mouth> mouths;     // from the lowest up
};

inline constexpr double kUsualRiser = 17.5;

struct Flight {
  // The fewest that are no higher than `riser`, and at least two.
  [[nodiscard]] std::size_t risers() const;

  Vec3d foot, head;  // the middle of the first riser's bottom, and of the last one's top
  double width;
  double riser = kUsualRiser;
  double rail = 110;  // its height over the steps; 0 for none
};

// At each elevation it has a door and a landing. Two flights and a half landing lead to the next.
struct Stairwell {
  static constexpr double kWell = 20;  // between the flights

  [[nodiscard]] double inner_width() const { return 2 * width + kWell; }
  [[nodiscard]] Mouth mouth_at(double elevation) const;

  Vec3d door{};          // its middle, at Z = 0
  double direction = 0;  // degrees; from the door into the stairwell
  double width = 0, door_width = 0;
  double landing = 0;  // its depth
  double riser = kUsualRiser;
  double going = 28;
  bool turns_right = false;          // on the way up
  std::vector<double> elevations{};  // rising, and at least two
};

Stairs build_stairs(const Flight& flight);
Stairs build_stairs(const Stairwell& stairwell);

}  // namespace throng::tools
