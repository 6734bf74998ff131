#include "tools/scenario/town.h"

#include "simd/angles.h"
#include "simd/splitmix.h"

namespace throng::tools {
namespace {

// Each block is built around its own centre, with the street at z = 0.
constexpr double kPitch = 5200;
constexpr double kHalfBlock = 2000;
constexpr double kKerb = 15;
constexpr double kRiser = 17;
constexpr double kTread = 30;

constexpr Vec3d kSameSize{1, 1, 1};

void add_pavement(Mesh& block) {
  block.add_box({{-kHalfBlock, -kHalfBlock, 0}, {kHalfBlock, kHalfBlock, kKerb}});
}

// It climbs toward +X, and its top step ends at `top`.
void add_stairs(Mesh& block, const Vec3d& top, double half_width, int steps) {
  for (int i = 0; i < steps; ++i) {
    const Vec3d back = top - Vec3d{i * kTread, 0, i * kRiser};
    block.add_box({{back.x - kTread, back.y - half_width, kKerb}, {back.x, back.y + half_width, back.z}});
  }
}

// It falls from `top` toward +X.
void add_ramp(Mesh& block, const Vec3d& top, double half_width, double run) {
  const Vec3d side{0, half_width, 0};
  const Vec3d base{top.x, top.y, kKerb};
  const Vec3d foot = base + Vec3d{run, 0, 0};
  block.add_quad(top - side, foot - side, foot + side, top + side);
  block.add_triangle(base - side, foot - side, top - side);
  block.add_triangle(base + side, top + side, foot + side);
}

// Taller than it can be stepped on, and with a roof too steep to stand on.
void add_spire(Mesh& block, const Vec3d& foot, double radius, double height, int sides) {
  const auto corner = [&](int i, double z) {
    return foot + direction_of(360.0 * (i + 0.5) / sides) * radius + Vec3d{0, 0, z};
  };
  for (int i = 0; i < sides; ++i) {
    block.add_quad(corner(i, 0), corner(i + 1, 0), corner(i + 1, height), corner(i, height));
    block.add_triangle(corner(i, height), corner(i + 1, height), foot + Vec3d{0, 0, height + 2 * radius});
  }
}

Mesh houses(Random& random) {
  constexpr int kDoorsteps = 3;
  Mesh block;
  add_pavement(block);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const double half_width = random.between(450, 700);
    Mesh house;
    add_spire(house, {0, 0, kKerb}, half_width * sqrt(2.0), random.between(500, 1500), 4);
    add_stairs(house, {-half_width, 0, kKerb + kDoorsteps * kRiser}, 120, kDoorsteps);
    house.place(kSameSize, 90.0 * quarter, turned(Vec3d{-950, -950, 0}, direction_of(90.0 * quarter)));
    block.add(house);
  }
  return block;
}

Mesh terrace(Random& random) {
  constexpr double kHalfTerrace = 900;
  const int steps = static_cast<int>(random.between(8, 16));
  const double height = kKerb + steps * kRiser;
  Mesh block;
  add_pavement(block);
  block.add_box({{-kHalfTerrace, -kHalfTerrace, kKerb}, {kHalfTerrace, kHalfTerrace, height}});
  add_spire(block, {0, 0, height}, 120, 300, 12);
  for (const double yaw : {0.0, 90.0}) {
    Mesh ways_up;
    add_stairs(ways_up, {-kHalfTerrace, 0, height}, 400, steps);
    add_ramp(ways_up, {kHalfTerrace, 0, height}, 300, random.between(600, 1000));
    ways_up.place(kSameSize, yaw, {});
    block.add(ways_up);
  }
  return block;
}

Mesh park(Random& random) {
  constexpr int kCells = 20;
  constexpr int kTrees = 6;
  const double peak = random.between(250, 700);
  const double phase = random.between(0, 360);
  const auto ground = [&](double u, double v) {
    const double dome = square(direction_of(180 * u).y * direction_of(180 * v).y);
    const double ripple = 1 + 0.2 * direction_of(phase + 500 * u).x * direction_of(phase + 700 * v).y;
    return Vec3d{(2 * u - 1) * kHalfBlock, (2 * v - 1) * kHalfBlock, kKerb + peak * dome * ripple};
  };
  const auto grid = [&](int i, int j) {
    return ground(static_cast<double>(i) / kCells, static_cast<double>(j) / kCells);
  };
  Mesh block;
  for (int i = 0; i < kCells; ++i) {
    for (int j = 0; j < kCells; ++j)
      block.add_quad(grid(i, j), grid(i + 1, j), grid(i + 1, j + 1), grid(i, j + 1));
  }
  for (int side = 0; side < 4; ++side) {
    const Vec3d from = turned(Vec3d{kHalfBlock, -kHalfBlock, 0}, direction_of(90.0 * side));
    const Vec3d to = turned(from, direction_of(90.0));
    block.add_quad(from, to, to + Vec3d{0, 0, kKerb}, from + Vec3d{0, 0, kKerb});
  }
  for (int i = 0; i < kTrees; ++i) {
    const double u = random.between(0.1, 0.9);
    add_spire(block, ground(u, random.between(0.1, 0.9)) - Vec3d{0, 0, 50}, 30, 400, 6);
  }
  return block;
}

}  // namespace

Body generate_town(int blocks_across) {
  constexpr double kTownWallHeight = 300;
  constexpr std::array kKinds{houses, terrace, houses, park};
  Random random(0);
  Mesh town;
  const auto corner = [&](int i, int j) {
    return Vec3d{i - blocks_across / 2.0, j - blocks_across / 2.0, 0} * kPitch;
  };
  for (int i = 0; i < blocks_across; ++i) {
    for (int j = 0; j < blocks_across; ++j) {
      town.add_quad(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1));
      Mesh block = kKinds[static_cast<std::size_t>(i + 2 * j) % kKinds.size()](random);
      block.place(kSameSize, 90.0 * (i + j), (corner(i, j) + corner(i + 1, j + 1)) * 0.5);
      town.add(block);
    }
    for (int side = 0; side < 4; ++side) {
      const Vec3d from = turned(corner(i + 1, 0), direction_of(90.0 * side));
      const Vec3d to = turned(corner(i, 0), direction_of(90.0 * side));
      town.add_quad(from, to, to + Vec3d{0, 0, kTownWallHeight}, from + Vec3d{0, 0, kTownWallHeight});
    }
  }
  return {Shape{std::move(town)}, "the generated town"};
}

}  // namespace throng::tools
