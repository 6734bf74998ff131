// Whatever is lower than step_height is crossed, and nothing higher is.
#include <array>

#include "simd/angles.h"
#include "tests/support/scenes.h"
#include "tests/support/seeded.h"

namespace throng::test {
namespace {

// Each obstacle lies along Y, starts at x = 0 and ends before this.
constexpr double kFarSide = 150;

using Outline = std::vector<Vec3d>;

struct Obstacle {
  const char* name;
  Outline (*outline)(Dice& dice, double height);
};

double steep_run(Dice& dice, double height) {
  return min(height / tangent(dice.between(46, 90)), kFarSide / 2);
}

constexpr std::array<Obstacle, 9> kObstacles{{
    {"Platform",
     [](Dice&, double h) {
       return Outline{{}, {0, 0, h}, {kFarSide, 0, h}, {kFarSide, 0, 0}};
     }},
    {"Sheet",
     [](Dice&, double h) {
       return Outline{{}, {0, 0, h}};
     }},
    {"Rail",
     [](Dice& dice, double h) {
       const double width = dice.spread(0.1, 40);
       return Outline{{}, {0, 0, h}, {width, 0, h}, {width, 0, 0}};
     }},
    {"Bevel",
     [](Dice& dice, double h) {
       return Outline{{}, {steep_run(dice, h), 0, h}, {kFarSide, 0, h}};
     }},
    {"Undercut",
     [](Dice& dice, double h) {
       return Outline{{dice.between(0, 60), 0, 0}, {0, 0, h}, {kFarSide, 0, h}};
     }},
    {"Shelf",
     [](Dice&, double h) {
       return Outline{{0, 0, h}, {kFarSide, 0, h}};
     }},
    {"Ridge",
     [](Dice& dice, double h) {
       const double crest = steep_run(dice, h);
       return Outline{{}, {crest, 0, h}, {crest + steep_run(dice, h), 0, 0}};
     }},
    {"LeaningSheet",
     [](Dice& dice, double h) {
       return Outline{{steep_run(dice, h), 0, 0}, {0, 0, h}};
     }},
    {"Chamfer",
     [](Dice& dice, double h) {
       const double cut = dice.between(0, 0.5) * h;
       return Outline{{}, {0, 0, h - cut}, {steep_run(dice, cut), 0, h}, {kFarSide, 0, h}};
     }},
}};

struct Approach {
  Solo solo;
  double yaw;

  // From 60 cm before x = 0, for long enough to get well past the far side at half the speed.
  Approach(Dice& dice, const Mesh& obstacle, double steepest_angle) : yaw(dice.between(0, 360)) {
    const double speed = dice.spread(20, 3000);
    const Vec3d way = direction_of(dice.chance(0.2) ? 0 : dice.between(-steepest_angle, steepest_angle));
    solo = {ground(8000) + obstacle, {dice.between(-70, -60), 0, kHover}, {go(way * speed)}};
    solo.rate = dice.one_of({5, 20, 30, 60, 144, 360});
    solo.seconds = 2 * (kFarSide + 120) / (speed * way.x);
    if (speed > 100 && speed < 700 && dice.chance(0.5)) {
      solo.profile = throng_default_profile_def();
      solo.profile.walk_speed = static_cast<float>(speed);
      solo.script = {push(way)};
    }
  }
  [[nodiscard]] Track run() const { return solo.run_placed(yaw); }
};

Mesh build(const Obstacle& obstacle, Dice& dice, double height) {
  return divided(extruded(obstacle.outline(dice, height)), dice.chance(0.3) ? 7 : 1);
}

class Steps : public testing::TestWithParam<Obstacle> {};

TEST_P(Steps, AreCrossedWhenLowerThanStepHeight) {
  for_each_seed(40, [](Dice& dice) {
    const double height = dice.chance(0.3) ? 44.9 : dice.between(0.5, 44.9);
    const Track track = Approach(dice, build(GetParam(), dice, height), 80).run();
    EXPECT_GT(track.end_point().x, kFarSide + kRadius) << "height " << height;
    EXPECT_LT(track.highest(), height + 2.5);
    EXPECT_TRUE(track.always_walks());
  });
}

TEST_P(Steps, AreNotCrossedWhenHigher) {
  for_each_seed(40, [](Dice& dice) {
    const double height = dice.chance(0.3) ? 45.1 : dice.between(45.1, 100);
    const Track track = Approach(dice, build(GetParam(), dice, height), 80).run();
    EXPECT_LT(track.end_point().x, 0) << "height " << height;
    EXPECT_LT(track.highest(), 2.5);
    EXPECT_TRUE(track.always_walks());
  });
}

INSTANTIATE_TEST_SUITE_P(Shapes, Steps, testing::ValuesIn(kObstacles),
                         [](const auto& shape) { return shape.param.name; });

TEST(LowObstacles, AreCrossedWhenRound) {
  for_each_seed(40, [](Dice& dice) {
    const double radius = dice.between(2, 22.4);
    const double centre = dice.between(0, 44.9 - radius);
    const int facets = dice.whole(5, 64);
    Outline log;
    for (int i = 0; i <= facets; ++i) {
      const Vec3d way = direction_of(360.0 * i / facets) * radius;
      log.push_back({radius + way.x, 0, centre + way.y});
    }
    EXPECT_GT(Approach(dice, extruded(log), 80).run().end_point().x, kFarSide + kRadius);
  });
}

TEST(LowObstacles, AreCrossedWhenJagged) {
  for_each_seed(60, [](Dice& dice) {
    Outline teeth{{}};
    while (teeth.back().x < kFarSide - 30)
      teeth.push_back({teeth.back().x + dice.spread(1, 30), 0, dice.between(0, 44.9)});
    EXPECT_GT(Approach(dice, extruded(teeth), 70).run().end_point().x, kFarSide + kRadius);
  });
}

TEST(LowObstacles, AreCrossedWhenTheyAreSpikesOrRubble) {
  for_each_seed(60, [](Dice& dice) {
    Mesh rubble;
    const double size = dice.spread(3, 60);
    for (int i = 0; i < 150; ++i) {
      const Vec3d foot{dice.between(size / 2, kFarSide - size / 2), dice.between(-400, 400), 0};
      const Vec3d tip = foot + Vec3d{0, 0, dice.between(1, 44.9)};
      const double turn = dice.between(0, 360);
      const auto corner = [&](int k) { return foot + direction_of(turn + 120.0 * k) * (size / 2); };
      for (int k = 0; k < 3; ++k) rubble.add_triangle(corner(k), corner(k + 1), tip);
    }
    EXPECT_GT(Approach(dice, rubble, 45).run().end_point().x, kFarSide + kRadius) << "size " << size;
  });
}

TEST(LowObstacles, AreCrossedBesideAWall) {
  for_each_seed(60, [](Dice& dice) {
    const Obstacle& obstacle = kObstacles[static_cast<std::size_t>(dice.whole(0, kObstacles.size() - 1))];
    const Mesh step = placed(build(obstacle, dice, dice.between(1, 44.9)), dice.between(-20, 20));
    const Mesh corridor = wall({-500, 36, 0}, {8000, 36, 0}) + wall({-500, -36, 0}, {8000, -36, 0});
    EXPECT_GT(Approach(dice, step + corridor, 45).run().end_point().x, kFarSide + kRadius) << obstacle.name;
  });
}

TEST(StepHeight, IsMeasuredFromTheGroundAtTheFootOnASlope) {
  for_each_seed(80, [](Dice& dice) {
    const double slope = tangent(dice.between(-35, 35));
    const bool is_low = dice.chance(0.5);
    const double height = is_low ? dice.between(20, 44) : dice.between(46, 70);
    const Mesh hill = extruded({{-1000, 0, -1000 * slope}, {}, {0, 0, height}, {1000, 0, height}});
    const Vec3d velocity = direction_of(dice.between(-60, 60)) * dice.spread(100, 600);
    const Solo solo{
        hill, {-150, 0, 10 - 150 * slope}, {go(velocity)}, 400 / velocity.x, dice.one_of({20, 60, 240})};
    EXPECT_EQ(solo.run_placed(dice.between(0, 360)).end_point().x > 0, is_low)
        << "slope " << slope << ", height " << height;
  });
}

TEST(StepHeight, HoldsForAnyCapsule) {
  for_each_seed(150, [](Dice& dice) {
    const double limit = dice.spread(3, 80);
    const bool is_low = dice.chance(0.5);
    const Obstacle& obstacle = kObstacles[static_cast<std::size_t>(dice.whole(0, 3))];
    const double height = limit * (is_low ? dice.between(0.3, 0.98) : dice.between(1.02, 1.5));
    Approach approach(dice, build(obstacle, dice, height), 70);
    throng_profile_def& profile = approach.solo.profile;
    profile.step_height = static_cast<float>(limit);
    profile.radius = static_cast<float>(dice.between(10, 55));
    profile.half_height = profile.radius * static_cast<float>(dice.one_of({1, 1.2, 2.5, 4}));
    EXPECT_EQ(approach.run().end_point().x > kFarSide, is_low)
        << obstacle.name << " of " << height << ", step_height " << limit << ", capsule " << profile.radius
        << " by " << profile.half_height;
  });
}

}  // namespace
}  // namespace throng::test
