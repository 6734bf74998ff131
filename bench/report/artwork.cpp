#include "bench/report/artwork.h"

#include <cmath>
#include <span>

#include "simd/angles.h"
#include "simd/splitmix.h"

namespace throng::bench {
namespace {

using tools::Mesh;

constexpr double kRoom = 700, kCeiling = 420, kHalfWall = 10, kHalfDoor = 65, kLintel = 220;

void put(Mesh& whole, Mesh part, double yaw, const Vec3d& position) {
  part.place({1, 1, 1}, wrap_degrees(yaw), position);
  whole.add(part);
}

struct Ring {
  double radius, z;
};

// As on a lathe, from the bottom up. `roughness` scatters each corner's radius by that share.
Mesh lathe(std::span<const Ring> rings, int sides, double roughness = 0, std::uint64_t seed = 0) {
  const auto corner = [&](std::size_t ring, int side) {
    const double radius =
        rings[ring].radius *
        (1 +
         Random(seed + 64 * ring + static_cast<std::uint64_t>(side % sides)).between(-roughness, roughness));
    return direction_of(wrap_degrees(360.0 * side / sides)) * radius + Vec3d{0, 0, rings[ring].z};
  };
  Mesh mesh;
  for (std::size_t ring = 1; ring < rings.size(); ++ring) {
    for (int side = 0; side < sides; ++side)
      mesh.add_quad(corner(ring - 1, side), corner(ring - 1, side + 1), corner(ring, side + 1),
                    corner(ring, side));
  }
  return mesh;
}

Mesh spindle(double radius, double height) {
  const std::array<Ring, 5> rings{{{radius, 0},
                                   {0.6 * radius, 0.1 * height},
                                   {1.2 * radius, 0.35 * height},
                                   {0.6 * radius, 0.85 * height},
                                   {radius, height}}};
  return lathe(rings, 8);
}

// A board on four legs.
Mesh stand(double half_length, double half_width, double height, double leg_radius) {
  Mesh mesh;
  mesh.add_box({{-half_length, -half_width, height - 4}, {half_length, half_width, height}});
  for (const double x : {-0.85, 0.85}) {
    for (const double y : {-0.8, 0.8})
      put(mesh, spindle(leg_radius, height - 4), 0, {x * half_length, y * half_width, 0});
  }
  return mesh;
}

// Along X, with a doorway in the middle unless it is an outer one.
Mesh wall_with_trim(bool has_door) {
  Mesh half;
  const double from = has_door ? kHalfDoor : 0;
  half.add_box({{from, -kHalfWall, 0}, {kRoom / 2, kHalfWall, kCeiling}});
  for (const auto& [proud, bottom, top] : {Vec3d{2.5, 0, 10}, Vec3d{1.2, 10, 14}, Vec3d{2, 88, 94}})
    half.add_box({{from, -kHalfWall - proud, bottom}, {kRoom / 2, kHalfWall + proud, top}});
  if (has_door) {
    half.add_box({{0, -kHalfWall, kLintel}, {kHalfDoor, kHalfWall, kCeiling}});
    half.add_box({{kHalfDoor - 2, -kHalfWall - 3, 0}, {kHalfDoor + 9, kHalfWall + 3, kLintel}});
    half.add_box({{0, -kHalfWall, 0}, {kHalfDoor, kHalfWall, 1.5}});
  }
  Mesh whole = half;
  put(whole, half, 180, {});
  return whole;
}

Mesh dining_set(Random& random) {
  Mesh chair = stand(21, 21, 46, 2);
  chair.add_box({{18, -21, 84}, {21, 21, 92}});
  for (const double y : {-17, 0, 17}) put(chair, spindle(1.2, 38), 0, {19.5, y, 46});
  Mesh mesh = stand(80, 45, 76, 4);
  for (const double yaw : {0, 90, 180, 270}) {
    const Vec3d way = direction_of(wrap_degrees(yaw));
    put(mesh, chair, yaw + random.between(-25, 25), {110 * way.x, 75 * way.y, 0});
  }
  return mesh;
}

// A dais with a railing along one side.
Mesh gallery(Random& /*random*/) {
  Mesh mesh;
  mesh.add_box({{-170, -110, 0}, {170, 110, 18}});
  mesh.add_box({{-170, 96, 108}, {170, 104, 114}});
  for (int post = -11; post <= 11; ++post) put(mesh, spindle(2.5, 90), 0, {15.0 * post, 100, 18});
  return mesh;
}

Mesh rubble(Random& random) {
  Mesh mesh;
  for (std::uint64_t stone = 0; stone < 70; ++stone) {
    const double size = 3 + 17 * square(random.between(0, 1));
    const std::array<Ring, 4> rings{
        {{0.8 * size, 0}, {size, 0.4 * size}, {0.6 * size, 0.9 * size}, {0, size}}};
    const Vec3d place{random.between(-190, 190), random.between(-190, 190), 0};
    put(mesh, lathe(rings, 6, 0.3, 1000 * stone), random.between(0, 360), place);
  }
  return mesh;
}

Mesh spiral_stairs(Random& /*random*/) {
  const std::array<Ring, 2> newel{{{14, 0}, {14, kCeiling}}};
  Mesh mesh = lathe(newel, 16);
  Mesh tread;
  tread.add_box({{0, -27, -5}, {150, 27, 0}});
  for (const double y : {-13, 13}) put(tread, spindle(2, 90), 0, {144, y, 0});
  tread.add_box({{141, -27, 90}, {147, 27, 95}});
  for (int step = 1; step <= 13; ++step) put(mesh, tread, 20.0 * step, {0, 0, 17.0 * step});
  return mesh;
}

}  // namespace

tools::Body furnished_rooms(int rooms_a_side) {
  constexpr double kYaw = 27;
  constexpr std::array kContents{dining_set, gallery, rubble, spiral_stairs};
  Random random(0);
  Mesh mesh;
  for (int i = 0; i <= rooms_a_side; ++i) {
    const Mesh wall = wall_with_trim(i > 0 && i < rooms_a_side);
    for (int j = 0; j < rooms_a_side; ++j) {
      put(mesh, wall, 0, Vec3d{j + 0.5, 1.0 * i, 0} * kRoom);
      put(mesh, wall, 90, Vec3d{1.0 * i, j + 0.5, 0} * kRoom);
      if (i == rooms_a_side) continue;
      const Vec3d corner = Vec3d{1.0 * i, 1.0 * j, 0} * kRoom;
      mesh.add_quad(corner, corner + Vec3d{kRoom, 0, 0}, corner + Vec3d{kRoom, kRoom, 0},
                    corner + Vec3d{0, kRoom, 0});
      const Mesh contents = kContents.at(static_cast<std::size_t>(2 * i + j) % kContents.size())(random);
      put(mesh, contents, random.between(0, 360), corner + Vec3d{kRoom / 2, kRoom / 2, 0});
    }
  }
  mesh.place({1, 1, 1}, kYaw, {});
  return {tools::Shape{std::move(mesh)}, "the generated rooms"};
}

tools::Body scanned_floor(int squares_a_side) {
  constexpr double kSpacing = 2, kRoll = 2, kNoise = 0.3;
  const auto across = static_cast<std::uint32_t>(squares_a_side + 1);
  Random random(0);
  Mesh mesh;
  for (std::uint32_t row = 0; row < across; ++row) {
    for (std::uint32_t column = 0; column < across; ++column) {
      const double roll = kRoll * std::sin(0.07 * column) * std::sin(0.05 * row);
      mesh.vertices.push_back({kSpacing * column, kSpacing * row, roll + random.between(-kNoise, kNoise)});
      const std::uint32_t last = row * across + column;
      if (row > 0 && column > 0)
        mesh.indices.insert(mesh.indices.end(),
                            {last - across - 1, last - across, last, last - across - 1, last, last - 1});
    }
  }
  const double half = kSpacing * squares_a_side / 2;
  Mesh wall;
  wall.add_box({{half, -half, -10}, {half + 20, half, 300}});
  for (const double yaw : {0, 90, 180, 270}) put(mesh, wall, yaw, {half, half, 0});
  return {tools::Shape{std::move(mesh)}, "the generated scan"};
}

}  // namespace throng::bench
