#include "tests/soak/trips/site.h"

#include <algorithm>

#include "simd/angles.h"

namespace throng::test {
namespace {

throng_profile_def random_walker(Dice& dice) {
  const double radius = dice.one_of({15, 20, 25.4, 34, 34, 42, 50});
  return profile_with({{"radius", radius},
                       {"half_height", dice.one_of({60, 88, 88, 96})},
                       {"step_height", dice.one_of({20, 30, 45, 45, 55})},
                       {"walk_speed", 300},
                       {"leave_ledges", 0}});
}

// Levels are often square to the axes, which puts their edges along those of cells.
double random_yaw(Dice& dice) { return dice.chance(0.4) ? 90.0 * dice.whole(0, 3) : dice.between(0, 360); }

}  // namespace

Site::Site(Dice& dice)
    : profile(random_walker(dice)),
      tick_rate(dice.one_of({10, 20, 30, 60, 60, 120})),
      position(dice.within(dice.one_of({0, 500, 5e5}))),
      mesh(ground(3 * kPlotReach + 100)) {
  const double yaw = random_yaw(dice);
  for (const double x : {-2 * kPlotReach, 0.0, 2 * kPlotReach}) {
    for (const double y : {-2 * kPlotReach, 0.0, 2 * kPlotReach}) {
      Plot plot = random_plot(dice, profile);
      const double turn = random_yaw(dice);
      mesh.add(placed(plot.mesh, turn, {x, y, 0}));
      middles.push_back(turned({x, y, 0}, direction_of(yaw)) + position);
      for (Vec3d& place : plot.tour) place = turned(place, direction_of(turn + yaw)) + middles.back();
      plots.push_back({plot.name, {}, plot.tour});
    }
  }
  mesh = placed(mesh, yaw);
}

const char* Site::name_at(const Vec3d& place) const {
  const auto nearest = std::ranges::min_element(
      middles, {}, [&](const Vec3d& middle) { return length(flat(middle - place)); });
  return plots[static_cast<std::size_t>(nearest - middles.begin())].name;
}

}  // namespace throng::test
