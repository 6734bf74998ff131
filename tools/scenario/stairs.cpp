// Treads, risers and walls are sheets with no thickness, as a floor plan's are.
#include "tools/scenario/stairs.h"

#include <algorithm>
#include <cmath>

#include "simd/angles.h"

namespace throng::tools {
namespace {

constexpr double kTopStoreyWalls = 250;

Vec3d raised(const Vec3d& point, double rise) { return point + Vec3d{0, 0, rise}; }

// It faces to the right of the way from `from` to `to`.
void add_upright(Mesh& mesh, const Vec3d& from, const Vec3d& to, double height) {
  if (from != to) mesh.add_quad(from, to, raised(to, height), raised(from, height));
}

// From the flight's middle line to its left side, for someone going up.
Vec3d to_left_of(const Flight& flight) {
  return unit(cross(Vec3d{0, 0, 1}, flight.head - flight.foot)) * (flight.width / 2);
}

void add_flight(Mesh& mesh, const Flight& flight) {
  const std::size_t risers = flight.risers();
  const Vec3d side = to_left_of(flight);
  const Vec3d whole = flight.head - flight.foot;
  const auto corner = [&](std::size_t goings, std::size_t rises) {
    return raised(flight.foot + flat(whole) * (static_cast<double>(goings) / static_cast<double>(risers - 1)),
                  whole.z * (static_cast<double>(rises) / static_cast<double>(risers)));
  };
  for (std::size_t step = 0; step < risers; ++step) {
    const Vec3d nosing = corner(step, step + 1);
    const Vec3d below = corner(step, step);
    const Vec3d back = corner(step + 1, step + 1);
    mesh.add_quad(below + side, below - side, nosing - side, nosing + side);
    if (step + 1 < risers) mesh.add_quad(nosing + side, nosing - side, back - side, back + side);
  }
  if (flight.rail == 0) return;
  const Vec3d under_head = corner(risers - 1, risers - 1);
  const double height = flight.head.z - under_head.z + flight.rail;
  add_upright(mesh, flight.foot + side, under_head + side, height);
  add_upright(mesh, under_head - side, flight.foot - side, height);
}

// The rest are in a stairwell's own frame. X leads in from the door, and it turns left on the way up.

void add_landing(Mesh& mesh, const Stairwell& well, double near, double far, double z) {
  const double side = well.inner_width() / 2;
  mesh.add_quad({near, -side, z}, {far, -side, z}, {far, side, z}, {near, side, z});
}

// From a storey's landing to its half landing.
Flight first_flight(const Stairwell& well, std::size_t storey) {
  const double lane = -(well.width + Stairwell::kWell) / 2;
  const double floor = well.elevations[storey];
  const double half = (floor + well.elevations[storey + 1]) / 2;
  Flight flight{{well.landing, lane, floor}, {well.landing, lane, half}, well.width, well.riser, 0};
  flight.head.x += well.going * static_cast<double>(flight.risers() - 1);
  return flight;
}

// `run` is where the longest flight ends.
void add_shaft(Mesh& mesh, const Stairwell& well, double run) {
  const double side = well.inner_width() / 2;
  const double depth = run + well.landing;
  const double bottom = well.elevations.front();
  const double top = well.elevations.back();
  const double height = top + kTopStoreyWalls - bottom;
  const std::array<Vec3d, 6> outline{{{0, well.door_width / 2, bottom},
                                      {0, side, bottom},
                                      {depth, side, bottom},
                                      {depth, -side, bottom},
                                      {0, -side, bottom},
                                      {0, -well.door_width / 2, bottom}}};
  for (std::size_t i = 1; i < outline.size(); ++i) add_upright(mesh, outline[i - 1], outline[i], height);
  const double spine = Stairwell::kWell / 2;
  mesh.add_box({{well.landing, -spine, bottom}, {run, spine, bottom + height}});
  // No flight leads down from the lowest landing, or up from the highest.
  const double under_flight = (well.elevations[1] - bottom) / 2;
  add_upright(mesh, {well.landing, side, bottom}, {well.landing, spine, bottom}, under_flight);
  add_upright(mesh, {well.landing, -spine, top}, {well.landing, -side, top}, kTopStoreyWalls);
}

}  // namespace

std::size_t Flight::risers() const {
  constexpr double kRounding = 1e-9;
  return static_cast<std::size_t>(max(std::ceil((head.z - foot.z) / riser - kRounding), 2.0));
}

Mouth Stairwell::mouth_at(double elevation) const {
  const Vec3d half = turned(Vec3d{0, door_width / 2, 0}, direction_of(direction));
  return {raised(door - half, elevation), raised(door + half, elevation)};
}

Stairs build_stairs(const Flight& flight) {
  const Vec3d side = to_left_of(flight);
  const Mouth foot{flight.foot - side, flight.foot + side};
  const Mouth head{flight.head + side, flight.head - side};
  Stairs stairs{{}, {foot.right, foot.left, head.right, head.left}, {foot, head}};
  add_flight(stairs.mesh, flight);
  return stairs;
}

Stairs build_stairs(const Stairwell& stairwell) {
  Stairs stairs;
  const std::size_t storeys = stairwell.elevations.size() - 1;
  double run = 0;
  for (std::size_t storey = 0; storey < storeys; ++storey)
    run = max(run, first_flight(stairwell, storey).head.x);
  const double depth = run + stairwell.landing;
  for (std::size_t storey = 0; storey < storeys; ++storey) {
    Flight flight = first_flight(stairwell, storey);
    add_flight(stairs.mesh, flight);
    add_landing(stairs.mesh, stairwell, flight.head.x, depth, flight.head.z);
    flight.foot = {flight.head.x, -flight.head.y, flight.head.z};
    flight.head = {stairwell.landing, flight.foot.y, stairwell.elevations[storey + 1]};
    add_flight(stairs.mesh, flight);
  }
  for (const double elevation : stairwell.elevations) {
    add_landing(stairs.mesh, stairwell, 0, stairwell.landing, elevation);
    stairs.mouths.push_back(stairwell.mouth_at(elevation));
  }
  add_shaft(stairs.mesh, stairwell, run);
  stairs.mesh.place({1, stairwell.turns_right ? -1.0 : 1.0, 1}, stairwell.direction, stairwell.door);

  const double side = stairwell.inner_width() / 2;
  for (const Vec3d& corner : {Vec3d{0, -side, 0}, {depth, -side, 0}, {depth, side, 0}, {0, side, 0}})
    stairs.footprint.push_back(turned(corner, direction_of(stairwell.direction)) + stairwell.door);
  return stairs;
}

}  // namespace throng::tools
