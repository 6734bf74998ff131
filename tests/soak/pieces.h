// The random bodies that levels are made of.
#pragma once

#include "tests/soak/solid.h"
#include "tests/support/seeded.h"

namespace throng::soak {

using test::Dice;

inline constexpr double kRoomHeight = 900;  // cm

struct Piece {
  std::vector<Triangle> triangles{};  // before scaling
  bool is_sealed = false;
  bool ends_outside_room = false;
  Vec3d position{};
  Vec3d axis{0, 0, 1};
  double angle = 0;  // radians
  Vec3d scale{1, 1, 1};

  // If it is a heightfield: a square grid.
  std::vector<double> heights{};
  std::vector<std::uint8_t> holes{};
  std::uint32_t columns = 0;
  double spacing = 0;

  // If it moves: to and fro by `swing`, while it spins or rocks.
  bool is_moving = false;
  Vec3d swing{};
  double pace = 0, spin = 0;  // radians/s
  double rock = 0;            // radians

  [[nodiscard]] throng_pose pose_at(double seconds) const;
};

std::vector<Triangle> box_between(const Vec3d& low, const Vec3d& high);

// These three reach across a room whose floor is centred on the origin, `half` from each wall. Whoever is in
// the room cannot go round them. Terrain rises from z = 0 to `relief`.
Piece room(double half);
Piece terrain(Dice& dice, double half, double relief);
Piece partition(Dice& dice, double half);

// These stand on the ground at `place`.
Piece furniture(Dice& dice, const Vec3d& place);
Piece machine(Dice& dice, const Vec3d& place);

}  // namespace throng::soak
