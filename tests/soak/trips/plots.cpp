#include "tests/soak/trips/plots.h"

#include <array>

#include "simd/angles.h"

namespace throng::test {
namespace {

constexpr double kSlab = 12;  // cm, the thickness of a floor

struct Build {
  double radius, height, step;
};

// A convex outline, drawn out along `depth` and closed.
Mesh prism(const std::vector<Vec3d>& outline, const Vec3d& depth) {
  Mesh mesh;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3d &a = outline[i], &b = outline[(i + 1) % outline.size()];
    mesh.add_quad(a, b, b + depth, a + depth);
    if (i == 0 || i + 1 == outline.size()) continue;
    mesh.add_triangle(outline[0], b, a);
    mesh.add_triangle(outline[0] + depth, a + depth, b + depth);
  }
  return mesh;
}

Mesh column(const Vec3d& foot, double radius, int sides, double height) {
  std::vector<Vec3d> outline;
  outline.reserve(static_cast<std::size_t>(sides));
  for (int i = 0; i < sides; ++i) outline.push_back(foot + direction_of(360.0 * i / sides) * radius);
  return prism(outline, {0, 0, height});
}

Mesh railing(const Vec3d& from, const Vec3d& to, double height) {
  const Vec3d side = unit(cross(to - from, Vec3d{0, 0, 1})) * 2.0, top{0, 0, height}, bar{0, 0, 4};
  Mesh mesh = prism({from + top - side, from + top + side, from + top + side - bar, from + top - side - bar},
                    to - from);
  const int gaps = 1 + static_cast<int>(length(to - from) / 120);
  for (int i = 0; i <= gaps; ++i) mesh.add(column(from + (to - from) * (1.0 * i / gaps), 2.5, 4, height));
  return mesh;
}

// Along X, from z = 0 at the origin.
Mesh flight(Dice& dice, int count, double rise, double tread, double half_width) {
  const bool has_open_risers = dice.chance(0.4);
  const double nosing = has_open_risers ? dice.one_of({0, 3}) : 0;
  Mesh mesh;
  for (int i = 0; i < count; ++i) {
    const double top = (i + 1) * rise;
    mesh.add_box({{i * tread - nosing, -half_width, has_open_risers ? top - 4 : 0},
                  {(i + 1) * tread, half_width, top}});
  }
  if (dice.chance(0.4)) {
    for (const double y : {-half_width, half_width})
      mesh.add(railing({0, y, rise}, {count * tread, y, count * rise}, 90));
  }
  return mesh;
}

Plot stairs_plot(Dice& dice, const Build& build) {
  const double rise = build.step * dice.between(0.3, 0.98);
  const double tread = max(dice.between(22, 60), 0.8 * rise);
  const int count = dice.whole(3, static_cast<int>(550 / tread));
  const double half_width = build.radius + dice.spread(10, 120);
  const double end = count * tread - 400, top = count * rise;
  return {"stairs",
          placed(flight(dice, count, rise, tread, half_width), 0, {-400, 0, 0}) +
              box({end, -300, dice.chance(0.5) ? 0 : top - kSlab}, {end + 300, 300, top}),
          {{-500, 300, 0}, {-500, 0, 0}, {end + 120, 0, top}, {end + 180, 220, top}}};
}

Plot spiral_plot(Dice& dice, const Build& build) {
  const int each_turn = dice.whole(16, 24);
  const int count = dice.whole(each_turn / 2, each_turn * 3 / 2);
  const double rise = min((build.height + dice.between(70, 150)) / each_turn, 0.95 * build.step);
  const double inner = dice.between(15, 70);
  const double outer = inner + 2 * build.radius + dice.between(50, 160);
  const double angle = dice.one_of({-360, 360}) / each_turn, middle = (inner + outer) / 2 + 10;
  const bool has_rail = dice.chance(0.5);
  Plot plot{"spiral", column({}, inner, 12, count * rise + 100), {direction_of(-3 * angle) * middle}};
  for (int i = 0; i < count; ++i) {
    const Vec3d a = direction_of(i * angle), b = direction_of((i + 1) * angle), top{0, 0, (i + 1) * rise};
    plot.mesh.add(prism({top + a * inner, top + a * outer, top + b * outer, top + b * inner}, {0, 0, -6}));
    if (has_rail) plot.mesh.add(railing(top + a * outer, top + b * outer + Vec3d{0, 0, rise}, 90));
    plot.tour.push_back(top + unit(a + b) * middle);
  }
  return plot;
}

// Across X at the origin, with a door or an arch at `middle`, and at times a sill.
Mesh pierced_wall(Dice& dice, const Build& build, double reach, double middle) {
  const double half = build.radius + dice.spread(1, 50), depth = dice.spread(4, 80) / 2;
  const double sill = dice.chance(0.25) ? build.step * dice.between(0.1, 0.6) : 0;
  const double head = sill + build.height + dice.spread(6, 60), top = head + 120;
  Mesh mesh = box({-depth, -reach, 0}, {depth, middle - half, top}) +
              box({-depth, middle + half, 0}, {depth, reach, top}) +
              box({-depth, middle - half, head}, {depth, middle + half, top});
  if (sill > 0) mesh.add_box({{-depth, middle - half, 0}, {depth, middle + half, sill}});
  if (dice.chance(0.6)) return mesh;
  constexpr int kStones = 8;
  const auto arch = [&](int i) {
    const Vec3d way = direction_of(180.0 * i / kStones) * half;
    return Vec3d{-depth, middle + way.x, head - half + way.y};
  };
  for (int i = 0; i < kStones; ++i) {
    const Vec3d a = arch(i), b = arch(i + 1);
    mesh.add(prism({a, b, {b.x, b.y, head + 1}, {a.x, a.y, head + 1}}, {2 * depth, 0, 0}));
  }
  return mesh;
}

Plot rooms_plot(Dice& dice, const Build& build) {
  Plot plot{"rooms", wall({-350, -400, 0}, {350, -400, 0}, 300) + wall({-350, 400, 0}, {350, 400, 0}, 300)};
  for (const double x : {-350.0, 0.0, 350.0}) {
    const double door = dice.between(-280, 280);
    plot.mesh.add(placed(pierced_wall(dice, build, 400, door), 0, {x, 0, 0}));
    plot.tour.insert(plot.tour.end(), {{x - 130, door, 0}, {x + 130, door, 0}});
  }
  return plot;
}

Plot ramp_plot(Dice& dice, const Build& build) {
  const double degrees = dice.chance(0.15) ? dice.between(47, 60) : dice.between(4, 43);
  const double run = dice.between(200, 550), top = run * tangent(degrees), end = run - 400;
  const double half_width = build.radius + dice.spread(5, 150);
  return {"ramp",
          prism({{-400, -half_width, 0}, {end, -half_width, 0}, {end, -half_width, top}},
                {0, 2 * half_width, 0}) +
              box({end, -300, 0}, {end + 300, 300, top}),
          {{-500, -300, 0}, {-500, 0, 0}, {end + 120, 0, top}, {end + 180, -220, top}}};
}

// Each floor is a landing at either end and a gallery between them. A flight rises beside the gallery.
Plot storeys_plot(Dice& dice, const Build& build) {
  const double storey = build.height + dice.between(70, 120);
  const int count = static_cast<int>(std::ceil(storey / (build.step * dice.between(0.5, 0.95))));
  const int floors = dice.whole(1, 3);
  Plot plot{"storeys", {}, {{-330, -150, 0}}};
  for (int floor = 1; floor <= floors; ++floor) {
    const double z = floor * storey, way = floor % 2 == 1 ? 1 : -1;
    const Mesh steps = flight(dice, count, storey / count, 460.0 / count, 90);
    plot.mesh.add(placed(steps, way > 0 ? 0 : 180, {-230 * way, -150 * way, z - storey}));
    plot.mesh.add(box({-430, -260, z - kSlab}, {-230, 260, z}) + box({230, -260, z - kSlab}, {430, 260, z}) +
                  box({-230, -55, z - kSlab}, {230, 55, z}));
    for (const double x : {-428.0, 428.0}) {
      if (dice.chance(0.6)) plot.mesh.add(railing({x, -260, z}, {x, 260, z}, 100));
    }
    plot.tour.insert(plot.tour.end(),
                     {{330 * way, -150 * way, z}, {330 * way, 0, z}, {330 * way, 150 * way, z}});
  }
  return plot;
}

// Terraces, some too high to step onto, and a plank from the last to a block.
Plot ledges_plot(Dice& dice, const Build& build) {
  Plot plot{"ledges", {}, {{-520, 0, 0}}};
  double top = 0;
  for (const double x : {-420.0, -300.0, -180.0}) {
    top += build.step * dice.one_of({0.4, 0.7, 0.9, 0.98, 0.98, 1.1});
    plot.mesh.add_box({{x, -dice.between(100, 350), 0}, {0, dice.between(100, 350), top}});
  }
  const double half_width = dice.spread(8, 60);
  plot.mesh.add(box({0, -half_width, top - 5}, {250, half_width, top}) +
                box({250, -200, 0}, {450, 200, top}));
  plot.tour.insert(plot.tour.end(), {{-90, 0, top}, {350, 0, top}, {350, 130, top}});
  return plot;
}

Tour ramble(Dice& dice) {
  Tour tour(4);
  for (Vec3d& place : tour) place = flat(dice.within(450));
  return tour;
}

Plot pillars_plot(Dice& dice, const Build& build) {
  Plot plot{"pillars", {}, ramble(dice)};
  for (int left = dice.whole(10, 30); left > 0; --left) {
    const double height = dice.chance(0.3) ? build.step * dice.between(0.3, 2) : 300;
    const double radius = dice.spread(4, 70);
    const Mesh pillar = column({}, radius, dice.whole(3, 10), height);
    const double yaw = dice.between(0, 360);
    plot.mesh.add(placed(pillar, yaw, flat(dice.within(480))));
  }
  return plot;
}

Plot railings_plot(Dice& dice, const Build& build) {
  Plot plot{"railings", {}, {{-480, 0, 0}}};
  for (const double x : {-300.0, -100.0, 100.0, 300.0}) {
    const double height = dice.one_of({0.6 * build.step, 1.15 * build.step, 100});
    const double gate = dice.between(-250, 250), half = build.radius + dice.spread(4, 40);
    plot.mesh.add(railing({x, -420, 0}, {x, gate - half, 0}, height) +
                  railing({x, gate + half, 0}, {x, 420, 0}, height));
    plot.tour.insert(plot.tour.end(), {{x - 90, gate, 0}, {x + 90, gate, 0}});
  }
  return plot;
}

// Slabs just over and under the head, and a roof that slopes to the ground.
Plot ceilings_plot(Dice& dice, const Build& build) {
  const double ridge = build.height + dice.between(40, 150);
  Plot plot{"low ceilings", quad({-400, 450, 0}, {400, 450, 0}, {400, 100, ridge}, {-400, 100, ridge}),
            ramble(dice)};
  for (int left = 5; left > 0; --left) {
    const double under = build.height + dice.one_of({-40, -5, 4, 8, 20});
    const Vec3d corner{dice.between(-450, 200), dice.between(-450, -100), under};
    plot.mesh.add_box({corner, corner + Vec3d{dice.between(20, 250), dice.between(20, 250), kSlab}});
  }
  return plot;
}

Plot rough_plot(Dice& dice, const Build& /*build*/) {
  const auto squares = static_cast<std::uint32_t>(dice.whole(8, 28));
  const double spacing = 1000.0 / squares, bumps = spacing * dice.between(0.1, 0.8),
               hill = dice.between(0, 200);
  Plot plot{"rough ground", {}, ramble(dice)};
  for (std::uint32_t row = 0; row <= squares; ++row) {
    for (std::uint32_t i = 0; i <= squares; ++i) {
      const double x = i * spacing - 500, y = row * spacing - 500;
      const double inland = (1 - square(x / 500)) * (1 - square(y / 500));
      plot.mesh.vertices.push_back({x, y, hill * inland + dice.between(0, bumps) * min(4 * inland, 1.0)});
      if (row == 0 || i == 0) continue;
      const std::uint32_t here = row * (squares + 1) + i, below = here - squares - 1;
      plot.mesh.indices.insert(plot.mesh.indices.end(), {below - 1, below, here, below - 1, here, here - 1});
    }
  }
  for (Vec3d& place : plot.tour) place.z = hill + bumps;
  return plot;
}

}  // namespace

Plot random_plot(Dice& dice, const throng_profile_def& profile) {
  constexpr std::array kMakers{stairs_plot, spiral_plot,  rooms_plot,    ramp_plot,     storeys_plot,
                               ledges_plot, pillars_plot, railings_plot, ceilings_plot, rough_plot};
  const auto kind = static_cast<std::size_t>(dice.whole(0, static_cast<int>(kMakers.size()) - 1));
  return kMakers[kind](dice, {profile.radius, 2.0 * profile.half_height, profile.step_height});
}

}  // namespace throng::test
