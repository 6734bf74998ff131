#include "bench/report/stadium.h"

#include "simd/angles.h"
#include "tools/simulation/engine_calls.h"

namespace throng::bench {
namespace {

// All in cm.
constexpr double kGoing = 85, kRiser = 20, kSeat = 60;
constexpr double kConcourse = 1000, kForecourt = 600, kGate = 500, kFence = 110, kWall = 250;
constexpr std::size_t kPeopleInSector = 1600;

struct Bowl {
  explicit Bowl(std::size_t count)
      : sectors(std::max<std::size_t>(count / kPeopleInSector, 8)),
        pitch(max(22 * sqrt(static_cast<double>(count)), 1000.0)) {}

  // `share` is of the way along a sector's side, which is straight.
  [[nodiscard]] Vec3d at(std::size_t sector, double share, double radius, double z) const {
    const auto corner = [&](std::size_t i) {
      return direction_of(360.0 * static_cast<double>(i % sectors) / static_cast<double>(sectors)) * radius;
    };
    return corner(sector) * (1 - share) + corner(sector + 1) * share + Vec3d{0, 0, z};
  }
  [[nodiscard]] double side(double radius) const { return length(at(0, 1, radius, 0) - at(0, 0, radius, 0)); }

  void add_ring(double inner, double outer, double z) {
    for (std::size_t i = 0; i < sectors; ++i)
      mesh.add_quad(at(i, 0, inner, z), at(i, 0, outer, z), at(i, 1, outer, z), at(i, 1, inner, z));
  }
  void add_wall(const Vec3d& from, const Vec3d& to, double height) {
    mesh.add_quad(from, to, to + Vec3d{0, 0, height}, from + Vec3d{0, 0, height});
  }

  // With a fence between sectors, and up to `count` places in all.
  void add_terrace(double radius, double z, std::size_t count) {
    add_ring(radius, radius + kGoing, z);
    const double middle = radius + kGoing / 2;
    const auto seats = static_cast<std::size_t>(side(middle) / kSeat);
    for (std::size_t i = 0; i < sectors; ++i) {
      add_wall(at(i, 0, radius + kGoing, z), at(i, 1, radius + kGoing, z), kRiser);
      add_wall(at(i, 0, radius, z), at(i, 0, radius + kGoing, z), kFence);
      for (std::size_t seat = 0; seat < seats && places.size() < count; ++seat)
        places.push_back(
            at(i, (static_cast<double>(seat) + 0.5) / static_cast<double>(seats), middle, z + 2));
    }
  }

  void add_concourse(double radius, double z) {
    const double wall = radius + kConcourse;
    const double jamb = (1 - kGate / side(wall)) / 2;
    add_ring(radius, wall + kForecourt, z);
    for (std::size_t i = 0; i < sectors; ++i) {
      add_wall(at(i, 0, pitch, 0), at(i, 1, pitch, 0), kFence);
      add_wall(at(i, 0, wall, z), at(i, jamb, wall, z), kWall);
      add_wall(at(i, 1 - jamb, wall, z), at(i, 1, wall, z), kWall);
      throng_goal& exit = exits.emplace_back(throng_goal{{}, {}, kGate / 2});
      assign(exit.corner, at(i, 0.5, wall + 0.7 * kForecourt, z));
      assign(exit.opposite, vector_of(exit.corner));
    }
  }

  std::size_t sectors;
  double pitch;  // its radius
  tools::Mesh mesh;
  std::vector<Vec3d> places;
  std::vector<throng_goal> exits;
};

}  // namespace

tools::Scenario stadium(std::size_t count) {
  Bowl bowl(count);
  double rows = 0;
  for (; bowl.places.size() < count; ++rows)
    bowl.add_terrace(bowl.pitch + rows * kGoing, rows * kRiser, count);
  bowl.add_concourse(bowl.pitch + rows * kGoing, rows * kRiser);

  tools::Scenario scenario;
  scenario.tick_rate = 10;
  scenario.duration = 1200;
  scenario.level.emplace_back(tools::Shape{bowl.mesh}, "the stadium");
  tools::must(Status::of(throng_set_preset, scenario.profiles.data(), "pedestrian"));
  scenario.groups.push_back({.count = count,
                             .places = bowl.places,
                             .stages = {bowl.exits},
                             .leaves = true,
                             .speed = throng_distribution{80, 190, 134, 26}});

  return scenario;
}

}  // namespace throng::bench
