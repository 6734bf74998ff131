#include "tests/soak/pieces.h"

#include <cmath>
#include <numbers>

namespace throng::soak {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// The parallelogram on two edges, cut into `cuts` squared.
void add_sheet(std::vector<Triangle>& triangles, const Vec3d& corner, const Vec3d& u, const Vec3d& v,
               int cuts = 1) {
  const auto at = [&](int i, int j) { return corner + (u * i + v * j) * (1.0 / cuts); };
  for (int i = 0; i < cuts; ++i) {
    for (int j = 0; j < cuts; ++j) {
      triangles.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
      triangles.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
}

// Triangles of every size that cross each other, with slivers, repeats and some with no area.
Piece soup(Dice& dice) {
  Piece piece;
  const double extent = dice.spread(40, 500);
  const double height = dice.spread(3, 300);
  for (int i = dice.whole(3, 60); i > 0; --i) {
    Vec3d a = dice.within(extent);
    a.z = dice.between(0, height);
    const Vec3d b = a + dice.within(dice.spread(2, extent));
    const Vec3d c = dice.chance(0.25) ? (a + b) * 0.5 + dice.within(dice.spread(1e-5, 1))
                                      : a + dice.within(dice.spread(2, extent));
    piece.triangles.push_back({a, b, c});
    if (dice.chance(0.15)) piece.triangles.push_back({c, b, a});
    if (dice.chance(0.05)) piece.triangles.push_back({a, b, b});
  }
  return piece;
}

Piece stairs(Dice& dice) {
  Piece piece;
  const Vec3d rise{0, 0, dice.spread(4, 55)};
  const Vec3d run{dice.spread(10, 90), 0, 0};
  const Vec3d width{0, dice.between(80, 500), 0};
  const bool has_risers = dice.chance(0.8);
  for (int i = dice.whole(1, 12); i >= 0; --i) {
    if (has_risers) add_sheet(piece.triangles, (rise + run) * i, rise, width);
    add_sheet(piece.triangles, (rise + run) * i + rise, run, width);
  }
  return piece;
}

// A crate, a kerb, a pillar or a thin wall, which may be tipped over.
Piece block(Dice& dice) {
  const Vec3d half{dice.spread(0.5, 250), dice.spread(10, 250), dice.spread(2, 300)};
  Piece piece{box_between(-half, half), true};
  if (dice.chance(0.25)) piece.axis = unit(dice.within(1));
  return piece;
}

// A ramp, a rug that lies in the floor or just over it, or a ceiling at about the height of a head.
Piece sheet(Dice& dice) {
  Piece piece;
  const double size = dice.between(100, 700);
  const double height = dice.one_of({0, 0, dice.spread(1e-3, 5), dice.between(70, 200)});
  const double slope = dice.one_of({0, dice.spread(1e-5, 0.1), dice.between(-1.5, 1.5)});
  add_sheet(piece.triangles, {0, 0, height}, Vec3d{std::cos(slope), 0, std::sin(slope)} * size, {0, size, 0},
            static_cast<int>(dice.spread(1, 12)));
  return piece;
}

// A fan of thin faces: a spike, a mound or a funnel.
Piece cone(Dice& dice) {
  Piece piece;
  const int facets = static_cast<int>(dice.spread(3, 80));
  const double radius = dice.spread(10, 300);
  const double height = dice.spread(5, 300);
  const bool is_funnel = dice.chance(0.4);
  const auto rim = [&](int i) {
    const double angle = kTurn * (i % facets) / facets;
    return Vec3d{radius * std::cos(angle), radius * std::sin(angle), is_funnel ? height : 0};
  };
  for (int i = 0; i < facets; ++i)
    piece.triangles.push_back({Vec3d{0, 0, is_funnel ? 0 : height}, rim(i), rim(i + 1)});
  return piece;
}

}  // namespace

throng_pose Piece::pose_at(double seconds) const {
  const double phase = std::sin(pace * seconds);
  const Vec3d place = position + swing * phase;
  const double half_angle = (angle + spin * seconds + rock * phase) / 2;
  const Vec3d turn = axis * std::sin(half_angle);
  return {{place.x, place.y, place.z}, {turn.x, turn.y, turn.z, std::cos(half_angle)}};
}

std::vector<Triangle> box_between(const Vec3d& low, const Vec3d& high) {
  std::vector<Triangle> triangles;
  const std::array edges{Vec3d{high.x - low.x, 0, 0}, Vec3d{0, high.y - low.y, 0},
                         Vec3d{0, 0, high.z - low.z}};
  for (std::size_t i = 0; i < 3; ++i) {
    add_sheet(triangles, low, edges[i], edges[(i + 1) % 3]);
    add_sheet(triangles, high, -edges[i], -edges[(i + 1) % 3]);
  }
  return triangles;
}

Piece room(double half) { return {box_between({-half, -half, 0}, {half, half, kRoomHeight}), true}; }

Piece terrain(Dice& dice, double half, double relief) {
  Piece piece{.ends_outside_room = true, .position = {-half - 10, -half - 10, 0}};
  const auto columns = static_cast<std::uint32_t>(dice.spread(4, 70));
  piece.columns = columns;
  piece.spacing = -2 * piece.position.x / (columns - 1);
  const Vec3d waves = dice.within(piece.spacing / 200);
  const double roughness = dice.one_of({0, 0.05, 0.5});
  for (std::uint32_t row = 0; row < columns; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const double swell = (1 + std::sin(waves.x * column) * std::cos(waves.y * row)) / 2;
      piece.heights.push_back(relief * (swell * (1 - roughness) + dice.between(0, roughness)));
    }
  }
  const auto at = [&](std::uint32_t column, std::uint32_t row) {
    return Vec3d{column * piece.spacing, row * piece.spacing, piece.heights[row * columns + column]};
  };
  const double holes = dice.one_of({0, 0, 0.03});
  piece.is_sealed = holes == 0;
  for (std::uint32_t row = 0; row + 1 < columns; ++row) {
    for (std::uint32_t column = 0; column + 1 < columns; ++column) {
      if (piece.holes.emplace_back(dice.chance(holes)) != 0) continue;
      piece.triangles.push_back({at(column, row), at(column + 1, row), at(column + 1, row + 1)});
      piece.triangles.push_back({at(column, row), at(column + 1, row + 1), at(column, row + 1)});
    }
  }
  return piece;
}

Piece partition(Dice& dice, double half) {
  Piece piece{.is_sealed = true,
              .ends_outside_room = true,
              .position = flat(dice.within(half / 2)),
              .angle = dice.between(0, kTurn)};
  const Vec3d up{dice.one_of({0, dice.between(-600, 600)}), 0, kRoomHeight + 200};
  add_sheet(piece.triangles, {0, -3 * half, -100}, {0, 6 * half, 0}, up,
            static_cast<int>(dice.spread(1, 20)));
  return piece;
}

Piece furniture(Dice& dice, const Vec3d& place) {
  constexpr std::array kMakers{soup, soup, stairs, block, block, sheet, sheet, cone};
  Piece piece = kMakers[static_cast<std::size_t>(dice.whole(0, kMakers.size() - 1))](dice);
  piece.position = place;
  piece.angle = dice.one_of({0, kTurn / 4, dice.between(0, kTurn), dice.between(0, kTurn)});
  if (dice.chance(0.2)) piece.scale = {dice.one_of({-1, 0.5, 2}), dice.spread(0.5, 2), dice.spread(0.5, 2)};
  return piece;
}

// A lift, a ram, a turntable or a deck that rocks.
Piece machine(Dice& dice, const Vec3d& place) {
  const Vec3d half{dice.spread(2, 250), dice.spread(40, 250), dice.spread(5, 150)};
  Piece piece{.triangles = box_between(-half, half), .is_sealed = true, .position = place};
  piece.is_moving = true;
  piece.pace = dice.spread(0.2, 5);
  piece.swing = times(dice.within(400), {dice.one_of({0, 1}), dice.one_of({0, 1}), dice.one_of({0, 1})});
  piece.spin = dice.one_of({0, dice.between(-3, 3)});
  if (dice.chance(0.2)) {
    piece.axis = unit(dice.within(1));
    piece.rock = dice.between(0, 0.5);
  }
  return piece;
}

}  // namespace throng::soak
