// Whoever is pushed into a corner, wedge or niche comes to rest, and can walk out again.
#include "simd/angles.h"
#include "tests/support/scenes.h"
#include "tests/support/seeded.h"

namespace throng::test {
namespace {

// Each trap is deepest near the origin and opens toward -X. It holds a push up to `widest_push` degrees from
// +X.
struct Trap {
  Mesh mesh;
  double widest_push;
};

// Walls along a line on the ground, with their tops shifted by `lean`.
Mesh fence(const std::vector<Vec3d>& line, const std::function<Vec3d(const Vec3d&)>& lean) {
  const auto top = [&](const Vec3d& foot) { return foot + lean(foot) + Vec3d{0, 0, 300}; };
  const auto base = [&](const Vec3d& foot) { return foot - lean(foot) - Vec3d{0, 0, 300}; };
  Mesh mesh;
  for (std::size_t i = 1; i < line.size(); ++i)
    mesh.add_quad(base(line[i - 1]), base(line[i]), top(line[i]), top(line[i - 1]));
  return mesh;
}

Trap corner(Dice& dice) {
  const double half_angle = dice.between(12, 80);
  const double lean = dice.chance(0.4) ? 0 : dice.between(-0.3, 0.9);
  const Mesh walls = fence({direction_of(180 - half_angle) * 2500, {}, direction_of(180 + half_angle) * 2500},
                           [&](const Vec3d&) {
                             return Vec3d{300 * lean, 0, 0};
                           });
  return {walls, min(0.5 * (90 - half_angle), half_angle)};
}

Trap round_niche(Dice& dice) {
  const double radius = dice.chance(0.3) ? dice.between(34.3, 40) : dice.between(40, 150);
  const int facets = static_cast<int>(dice.spread(4, 400));
  const double mouth = radius / direction_of(90.0 / facets).x;
  std::vector<Vec3d> line{{-600, -600, 0}};
  for (int i = 0; i <= facets; ++i) line.push_back(direction_of(180.0 * i / facets - 90) * mouth);
  line.push_back({-600, 600, 0});
  return {fence(line, [](const Vec3d&) { return Vec3d{}; }), 25};
}

Trap low_eaves(Dice& dice) {
  const double slope = tangent(dice.between(25, 85));
  const Mesh roof = extruded({{100, 0, -100 * slope}, {-600, 0, 600 * slope}}, 900);
  const Mesh side =
      wall({-900, 60, -300}, {200, 60, -300}, 900) + wall({-900, -60, -300}, {200, -60, -300}, 900);
  return {roof + side, 40};
}

Trap funnel(Dice& dice) {
  const int facets = static_cast<int>(dice.spread(5, 200));
  const double turn = dice.between(0, 360);
  const Vec3d tip{0, 0, dice.between(60, 150)};
  const auto rim = [&](int i) {
    const Vec3d way = direction_of(turn + 360.0 * i / facets) * 700;
    return tip + Vec3d{-900, way.x, way.y};
  };
  Mesh mesh;
  for (int i = 0; i < facets; ++i) mesh.add_triangle(tip, rim(i), rim(i + 1));
  return {mesh, 15};
}

Trap pillars(Dice& dice) {
  const double radius = dice.between(80, 200);
  const int facets = static_cast<int>(dice.spread(8, 200));
  std::vector<Vec3d> ring;
  for (int i = 0; i <= facets; ++i) ring.push_back(direction_of(360.0 * i / facets) * radius);
  const Mesh pillar = fence(ring, [](const Vec3d&) { return Vec3d{}; });
  const double apart = radius * direction_of(180.0 / facets).x + dice.between(0, 30);
  return {placed(pillar, dice.between(0, 360), {0, apart, 0}) +
              placed(pillar, dice.between(0, 360), {0, -apart, 0}),
          5};
}

Trap rough_cave(Dice& dice) {
  constexpr int kAround = 16;
  constexpr int kUp = 10;
  const double roughness = dice.between(1, 15);
  std::vector<Vec3d> points;
  for (int i = 0; i <= kAround; ++i) {
    for (int j = 0; j <= kUp; ++j) {
      const double across = (i - kAround / 2.0) * 30;
      points.push_back(Vec3d{-abs(across) * 2, across, 50.0 * j - 200} + dice.within(roughness));
    }
  }
  const auto at = [&](int i, int j) { return points.begin()[i * (kUp + 1) + j]; };
  Mesh mesh;
  for (int i = 0; i < kAround; ++i) {
    for (int j = 0; j < kUp; ++j) mesh.add_quad(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1));
  }
  return {mesh, 15};
}

// Level, tilted, or tilted and crumpled. Nowhere is it too steep to walk on.
Mesh uneven_floor(Dice& dice) {
  constexpr int kCells = 40;
  const Vec3d tilt = dice.chance(0.3) ? Vec3d{} : dice.within(0.1);
  const double bumps = dice.one_of({0, 2, 10});
  const std::uint64_t seed = static_cast<std::uint64_t>(dice.whole(0, 1000)) << 16;
  const auto at = [&](int i, int j) {
    const auto along = [](int k) { return k == 0 ? -5000 : k == kCells ? 3000 : 50.0 * k - 1490; };
    const double bump = Dice(seed + static_cast<std::uint64_t>(i * 256 + j)).between(-bumps, bumps);
    const Vec3d point{along(i), along(j) + 500, 0};
    return point + Vec3d{0, 0, dot(tilt, point) + bump};
  };
  Mesh mesh;
  for (int i = 0; i < kCells; ++i) {
    for (int j = 0; j < kCells; ++j) mesh.add_quad(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1));
  }
  return mesh;
}

struct Kind {
  const char* name;
  Trap (*make)(Dice&);
};

class Traps : public testing::TestWithParam<Kind> {};

TEST_P(Traps, HoldACharacterStillAndLetItOut) {
  for_each_seed(40, [](Dice& dice) {
    constexpr double kPushSeconds = 25;
    const Trap trap = GetParam().make(dice);
    const Mesh floor = uneven_floor(dice);
    const int cuts = trap.mesh.triangle_count() < 10 && dice.chance(0.3) ? 60 : 1;

    const Vec3d way = direction_of(dice.between(-trap.widest_push, trap.widest_push));
    const double speed = dice.spread(140, 1200);
    Solo solo{floor + divided(trap.mesh, cuts),
              {-500, 0, 90},
              {go(way * speed), go({-300, 0, 0}, kPushSeconds)},
              kPushSeconds + 2,
              dice.one_of({10, 30, 60, 240})};
    if (dice.chance(0.5)) {
      solo.profile = throng_default_profile_def();
      solo.profile.walk_speed = static_cast<float>(speed);
      solo.script = {push(way), push({-1, 0, 0}, kPushSeconds)};
    }
    Track track = solo.run_placed(dice.between(0, 360));
    const Vec3d end = track.end_point();
    EXPECT_TRUE(track.since(1).always_walks());
    std::erase_if(track, [](const Row& row) { return row.time > kPushSeconds; });
    EXPECT_TRUE(track.has_settled_after(kPushSeconds - 1));
    EXPECT_LT(end.x, track.end_point().x - 200);
  });
}

INSTANTIATE_TEST_SUITE_P(Shapes, Traps,
                         testing::Values(Kind{"Corner", corner}, Kind{"RoundNiche", round_niche},
                                         Kind{"LowEaves", low_eaves}, Kind{"Funnel", funnel},
                                         Kind{"Pillars", pillars}, Kind{"RoughCave", rough_cave}),
                         [](const auto& kind) { return kind.param.name; });

TEST(SteepPits, HoldACharacterStillAndLetItJump) {
  for_each_seed(60, [](Dice& dice) {
    const int facets = static_cast<int>(dice.spread(3, 100));
    const double depth = 400 * tangent(dice.between(47, 75));
    Mesh pit;
    const auto rim = [&](int i) { return direction_of(360.0 * i / facets) * 400 + Vec3d{0, 0, depth}; };
    for (int i = 0; i < facets; ++i) pit.add_triangle({}, rim(i), rim(i + 1));
    const Vec3d start = flat(dice.within(40)) + Vec3d{0, 0, depth};
    Solo solo{pit,
              start,
              {push(direction_of(dice.between(0, 360)) * dice.one_of({0, 1})), jump(true, 6)},
              7,
              dice.one_of({20, 60, 240}),
              throng_default_profile_def()};
    Track track = solo.run();
    const double peak = track.since(6).highest();
    std::erase_if(track, [](const Row& row) { return row.time > 6; });
    EXPECT_TRUE(track.has_settled_after(5));
    EXPECT_TRUE(track.since(5).always_walks());
    EXPECT_NEAR(peak - track.end_point().z, 90, 1);
  });
}

TEST(FineMeshes, DoNotSlowASlideAlongACurve) {
  for (const int facets : {100, 1000, 10000}) {
    std::vector<Vec3d> curve;
    for (int i = 0; i <= facets; ++i)
      curve.push_back(direction_of(90.0 * i / facets - 90) * 500 + Vec3d{0, 465.9, 0});
    const Solo solo{ground() + fence(curve, [](const Vec3d&) { return Vec3d{}; }),
                    {0, 0, kHover},
                    {go({600, 0, 0})},
                    0.5};
    // On a circle of radius r, the angle travelled at speed v is the Gudermannian of vt / r.
    const double angle = std::atan(std::sinh(300 / 465.9));
    EXPECT_NEAR(solo.run().end_point().x, 465.9 * std::sin(angle), 2) << facets;
  }
}

TEST(FineMeshes, LoseNoTriangleHoweverManyAreInReach) {
  constexpr int kClutter = 20000;
  Dice dice(0);
  Mesh level = ground();
  for (int i = 0; i < kClutter; ++i) {
    const Vec3d at{dice.between(0, 60), dice.between(-30, 30), 0};
    level.add_triangle(at, at + Vec3d{1, 0, 0}, at + Vec3d{0, 1, 0});
  }
  level.add_triangle({70, -1, 100}, {70, 1, 100}, {70, 0, 101});
  const Track track = Solo{level, {-50, 0, kHover}, {go({300, 0, 0})}}.run();
  EXPECT_TRUE(is_near(track.end_point(), {35.9, 0, kHover}, 0.01));
}

}  // namespace
}  // namespace throng::test
