// No wall or slope adds speed or height, and turning or moving the scene changes nothing.
#include "simd/angles.h"
#include "tests/support/scenes.h"
#include "tests/support/seeded.h"

namespace throng::test {
namespace {

Mesh steep_face(Dice& dice) {
  return ground() + divided(ramp(dice.between(45, 130), 600), dice.chance(0.3) ? 40 : 1);
}

Solo driven_at(Dice& dice, const Mesh& level, double speed) {
  const Vec3d way = direction_of(dice.between(-85, 85));
  Solo solo{level, {-250, 0, kHover}, {go(way * speed)}, 1 + 2500 / speed, dice.one_of({10, 30, 60, 240})};
  if (dice.chance(0.5)) {
    solo.profile = throng_default_profile_def();
    solo.profile.walk_speed = static_cast<float>(speed);
    solo.script = {push(way)};
  }
  return solo;
}

TEST(SteepFaces, GiveAWalkerNoSpeedOrHeight) {
  for_each_seed(100, [](Dice& dice) {
    const double speed = dice.spread(100, 2000);
    const Track track = driven_at(dice, steep_face(dice), speed).run_placed(dice.between(0, 360));
    EXPECT_LT(track.top_ground_speed(), speed * 1.006);
    EXPECT_LT(track.highest(), 2.5);
    EXPECT_TRUE(track.always_walks());
  });
}

TEST(SteepFaces, CannotBeClimbedByJumping) {
  for_each_seed(100, [](Dice& dice) {
    Solo solo = driven_at(dice, steep_face(dice), dice.spread(300, 2000));
    for (int i = 0; i < 200; ++i) solo.script.push_back(jump(i % 2 == 0, 0.1 * i));
    EXPECT_LT(solo.run_placed(dice.between(0, 360)).highest(), 90 + 2.5);
  });
}

TEST(SteepFaces, CannotBeClimbedInTheCreaseOfTwo) {
  for_each_seed(100, [](Dice& dice) {
    const double half_angle = dice.between(20, 80);
    const double run = 600 / tangent(dice.between(47, 89));
    const Vec3d top{run, 0, 600};
    const Vec3d left = direction_of(180 - half_angle) * 3000;
    const Vec3d right = direction_of(180 + half_angle) * 3000;
    Solo solo =
        driven_at(dice, ground() + quad({}, left, left + top, top) + quad({}, right, right + top, top), 600);
    EXPECT_LT(solo.run_placed(dice.between(0, 360)).highest(), 2.5);
    for (int i = 0; i < 200; ++i) solo.script.push_back(jump(i % 2 == 0, 0.1 * i));
    EXPECT_LT(solo.run_placed(dice.between(0, 360)).highest(), 90 + 2.5);
  });
}

TEST(SteepFaces, CannotBeWalkedAlongByOneWhoTurnsHalfWayUpAStep) {
  const Mesh step = box({-900, -900, -10}, {0, 100, 0}) + box({28, -900, 30}, {900, 100, 40}) +
                    quad({0, -900, 0}, {0, 100, 0}, {28, 100, 40}, {28, -900, 40});
  const Mesh hillside = quad({-420, 100, -600}, {-420, 2000, -600}, {420, 2000, 600}, {420, 100, 600});
  for_each_seed(20, [&](Dice& dice) {
    const Solo solo{step + hillside,
                    {-100, 0, kHover},
                    {push({1, 0, 0}), push({0, 1, 0}, dice.between(0.8, 1.1))},
                    6,
                    60,
                    profile_with({{"walk_speed", 100}, {"leave_ledges", 0}})};
    EXPECT_TRUE(is_between(solo.run_placed(dice.between(0, 360)).end_point().y, 100, 200));
  });
}

TEST(SteepFaces, DoNotHoldAFallerUp) {
  for_each_seed(60, [](Dice& dice) {
    const double degrees = dice.between(46, 90);
    Solo solo{ground() + divided(ramp(degrees, 900), dice.chance(0.3) ? 40 : 1),
              {500 / tangent(degrees) - 60, 0, 500},
              {push(direction_of(dice.between(-60, 60)))},
              3,
              dice.one_of({20, 60, 240}),
              throng_default_profile_def()};
    solo.profile.air_control = static_cast<float>(dice.one_of({0, 0.05, 1}));
    const Track track = solo.run_placed(dice.between(0, 360));
    EXPECT_TRUE(is_between(track.landing_time(), 1, 2));
    EXPECT_LT(track.end_point().z, 2.5);
  });
}

TEST(SteepFaces, DoNotHoldUpAFallerWhoRunsIntoTheirCrease) {
  for_each_seed(60, [](Dice& dice) {
    const Vec3d top{600 / tangent(dice.between(50, 89)), 0, 600};
    const Vec3d left = direction_of(dice.between(100, 160)) * 3000;
    const Vec3d right = direction_of(dice.between(200, 260)) * 3000;
    const Solo solo{
        ground() + quad({}, left, left + top, top) + quad({}, right, right + top, top),
        top * 0.5 - Vec3d{150, 0, 0},
        {push({1, 0, 0}), set_velocity(direction_of(dice.between(-10, 10)) * dice.spread(300, 3000))},
        2,
        dice.one_of({20, 60, 240}),
        throng_default_profile_def()};
    EXPECT_TRUE(is_between(solo.run_placed(dice.between(0, 360)).landing_time(), 0.7, 1.5));
  });
}

TEST(Hills, GiveAWalkerNoSpeedAndNeverLoseIt) {
  for_each_seed(60, [](Dice& dice) {
    std::vector<Vec3d> outline{{-1000, 0, 0}, {}};
    while (outline.back().x < 3000) {
      const double run = dice.spread(5, 300);
      outline.push_back(outline.back() + Vec3d{run, 0, run * tangent(dice.between(-44, 44))});
    }
    const double speed = dice.spread(100, 2000);
    outline.push_back(outline.back() + Vec3d{3000, 0, 0});
    const Track track = driven_at(dice, extruded(outline), speed).run_placed(dice.between(0, 360));
    EXPECT_LT(track.top_ground_speed(), speed * 1.006);
    EXPECT_GT(track.since(1.1).most([](const Vec3d& move) { return -length(flat(move)); }) / -track[1].time,
              speed * 0.95);
    EXPECT_TRUE(track.always_walks());
  });
}

TEST(Scenes, BehaveTheSameWhenTurnedAndMoved) {
  for_each_seed(80, [](Dice& dice) {
    Mesh level = ground() + placed(stairs(4, dice.between(10, 40)), dice.between(-40, 40), {100, 0, 0}) +
                 placed(ramp(dice.between(10, 80), 300, 400), dice.between(0, 360),
                        flat(dice.within(300)) + Vec3d{900, 0, 0});
    for (const double side : {-1, 1})
      level.add(wall({-100, side * 300, 0}, {1500, side * dice.between(0, 300), 0}));
    const Solo solo{level,
                    {-100, 0, kHover},
                    {push(direction_of(dice.between(-40, 40))), jump(dice.chance(0.5), dice.between(0, 2))},
                    3,
                    dice.one_of({30, 60, 120}),
                    throng_default_profile_def()};
    const Vec3d elsewhere = dice.within(dice.spread(1, 1e7));
    EXPECT_TRUE(
        is_near(solo.run_placed(dice.between(0, 360), elsewhere).end_point(), solo.run().end_point(), 0.5));
  });
}

}  // namespace
}  // namespace throng::test
