// Faults that users of other character controllers have reported.
#include "simd/angles.h"
#include "tests/support/scenes.h"

namespace throng::test {
namespace {

TEST(Walking, CrossesSeamsWithoutABump) {
  Mesh tiles;
  for (int x = -100; x < 1400; x += 100) {
    for (const double y : {-100, 0, 100}) tiles.add_box({{x + 0.0, y, -10}, {x + 101.0, y + 101, 0}});
  }
  for (const double y : {0, 50}) {
    const Track track =
        Solo{.level = tiles, .start = {0, y, kHover}, .script = {go({600, 0, 0})}, .seconds = 2}.run();
    EXPECT_TRUE(track.always_walks());
    EXPECT_TRUE(is_near(track.end_point(), {1200, y, kHover}, 0.01));
    EXPECT_EQ(track.highest(), track.lowest());
  }
}

TEST(Walking, SlidesAlongAWallOfManyPanelsAtAnEvenPace) {
  Mesh level = ground();
  for (int x = -200; x < 800; x += 50) level.add(wall({x + 0.0, 0, 0}, {x + 50.0, 0, 0}));
  for (const double rate : {60, 240}) {
    const Track track =
        Solo{.level = level, .start = {0, 36, kHover}, .script = {go({500, -100, 0})}, .rate = rate}.run();
    EXPECT_NEAR(track.end_point().x, 500, 0.1);
    EXPECT_NEAR(track.most([](const Vec3d& move) { return -move.x; }) * rate, -500, 1);
  }
}

TEST(Walking, GainsNoSpeedBesideALowLeaningWall) {
  const double rise = 1500 * tangent(10);
  const double lean = 60 * tangent(15);
  const Mesh side = quad({0, 0, 0}, {1500, 0, rise}, {1500, -lean, rise + 60}, {0, -lean, 60}) +
                    quad({0, -lean, 60}, {1500, -lean, rise + 60}, {1500, -300, rise + 60}, {0, -300, 60});
  const Track track =
      Solo{ramp(10) + side, {100, 40, rise / 15 + 3}, {go({300, -100, 0}), let_go(2)}, 4}.run();
  EXPECT_TRUE(is_between(track.top_ground_speed(), 290, 316.3));
  EXPECT_TRUE(is_between(track.end_point().y, 0, 40));
  EXPECT_TRUE(track.is_still_after(2.5));
}

TEST(Walking, ComesToRestInAnAcuteCorner) {
  const Mesh corner = wall({}, direction_of(165.0) * 800) + wall({}, direction_of(195.0) * 800);
  const Track track = Solo{ground() + corner, {-400, 10, kHover}, {go({600, 0, 0})}, 3}.run();
  EXPECT_NEAR(track.end_point().x, -kRadius / direction_of(15.0).y, 0.5);
  EXPECT_TRUE(track.always_walks());
  EXPECT_TRUE(track.is_still_after(1.5));
}

TEST(Walking, IsStoppedOnlyByAGapThatIsTooNarrow) {
  const auto through = [](double width) {
    const Mesh posts = box({0, width / 2, 0}, {100, 300, 400}) + box({0, -300, 0}, {100, -width / 2, 400});
    return Solo{ground() + posts, {-200, 0, kHover}, {go({300, 0, 0})}, 2}.run();
  };
  EXPECT_TRUE(is_between(through(66).end_point().x, -16, -8));
  EXPECT_TRUE(through(66).always_walks());
  EXPECT_NEAR(through(68.5).end_point().x, 400, 0.1);
}

TEST(Walking, StandsWalksAndJumpsInASteepTrough) {
  const double side = 300 * tangent(60);
  const Mesh trough = placed(extruded({{-300, 0, side}, {}, {300, 0, side}}, 900), 90);
  const Track track =
      Solo{trough, {0, 5, 200}, {jump(true, 2), jump(false, 2.1), go({200, 0, 0}, 4)}, 5}.run();
  const Row& rest = track[119];
  EXPECT_TRUE(is_between(rest.position.z, 34, 40));
  EXPECT_EQ(rest.velocity.z, 0);
  EXPECT_NEAR(track.since(2).highest() - rest.position.z, 90, 1);
  EXPECT_NEAR(track.end_point().x, 200, 1);
}

TEST(Walking, ClimbsWalkableSlopesOnly) {
  EXPECT_GT((Solo{ground() + ramp(44), {-100, 0, kHover}, {go({300, 0, 0})}, 2}.run().end_point().z), 480);
  for (const double degrees : {46, 60}) {
    const Track track = Solo{ground() + ramp(degrees), {-100, 0, kHover}, {go({300, 300, 0})}, 2}.run();
    EXPECT_TRUE(track.always_walks());
    EXPECT_LT(track.highest(), 2.4);
    EXPECT_NEAR(track.end_point().y, 600, 1);
  }
}

TEST(Walking, ClimbsStairsAtAnySpeedAndTickRate) {
  for (const auto& [speed, rate] :
       {std::pair{600.0, 30.0}, {600, 360}, {140, 60}, {140, 240}, {20, 60}, {20, 240}}) {
    const Track track =
        Solo{ground() + stairs(), {-60, 0, kHover}, {go({speed, 0, 0})}, 540 / speed, rate}.run();
    EXPECT_TRUE(is_near(track.end_point(), {480, 0, 200 + kHover}, 3))
        << speed << " cm/s at " << rate << " Hz";
    EXPECT_TRUE(track.always_walks());
  }
}

TEST(Walking, StepsNoHigherThanStepHeightHoweverTheRiserLeans) {
  const auto onto = [](double height, double tilt) {
    const Mesh block = extruded({{}, {tilt * height, 0, height}, {2000, 0, height}}, 500);
    return Solo{ground() + block, {-200, 0, kHover}, {go({600, 0, 0})}, 2}.run().end_point();
  };
  for (const double tilt : {0.0, 1e-7, -1e-4, 1e-4}) {
    EXPECT_NEAR(onto(44, tilt).z, 44 + kHover, 0.25) << tilt;
    for (const double height : {47, 80})
      EXPECT_NEAR(onto(height, tilt).x, -34.1, 0.05) << height << " " << tilt;
  }
}

TEST(Walking, StepsUpUnderACeilingThatItFitsBeneath) {
  const auto under = [](double ceiling) {
    const Mesh level =
        ground() + box({0, -500, 0}, {900, 500, 20}) + box({-500, -500, ceiling}, {900, 500, 300});
    return Solo{level, {-200, 0, kHover}, {go({300, 0, 0})}, 2}.run();
  };
  EXPECT_NEAR(under(201).end_point().x, 400, 1);
  EXPECT_NEAR(under(197).end_point().x, 400, 1);
  EXPECT_TRUE(is_between(under(190).end_point().x, -40, 0));
  EXPECT_TRUE(under(190).is_still_after(1.5));
}

TEST(Walking, FollowsASlopeDown) {
  const Track track = Solo{ramp(-30), {100, 0, 8 - 100 * tangent(30)}, {go({600, 0, 0}, 0.5)}, 1.5}.run();
  EXPECT_TRUE(track.since(0.4).always_walks());
  EXPECT_NEAR(track[30].position.z - track.end_point().z, 600 * tangent(30), 0.5);
}

TEST(Walking, NeverTunnels) {
  const Mesh level = ground() + wall({500, -900, 0}, {500, 500, 0}) + wall({-900, 500, 0}, {500, 500, 0});
  for (const auto& [velocity, rate] :
       {std::pair{Vec3d{60000, 0, 0}, 60.0}, {{600, 0, 0}, 1}, {{4e4, 4.1e4, 0}, 60}, {{1e6, 0, 0}, 0.1}}) {
    const Vec3d end =
        Solo{.level = level, .script = {go(velocity)}, .seconds = 2, .rate = rate}.run().end_point();
    EXPECT_TRUE(is_near(end, {465.9, velocity.y > 0 ? 465.9 : 0, kHover}, 0.1));
  }
}

TEST(Walking, IgnoresDegenerateTriangles) {
  Mesh level = ground();
  level.add_triangle({100, 0, 0}, {100, 0, 0}, {100, 0, 0});
  level.add_triangle({200, -50, 0}, {200, 0, 0}, {200, 50, 0});
  level.add_triangle({300, -500, 0}, {300, 500, 0}, {300.00001, 0, 0});
  level.add_triangle({400, 0, 0}, {400.02, 0, 0}, {400, 0.02, 0});
  const Track track = Solo{.level = level, .script = {go({600, 0, 0})}}.run();
  EXPECT_TRUE(track.always_walks());
  EXPECT_TRUE(is_near(track.end_point(), {600, 0, kHover}, 0.01));
}

TEST(Walking, BehavesTheSameFarFromTheOrigin) {
  const Solo climb{ground() + stairs(), {-60, 0, kHover}, {go({140, 9, 0})}, 4};
  for (const double far : {1e7, 9e8}) {
    EXPECT_TRUE(is_near(climb.run_placed(0, {far, -far, far}).end_point(), climb.run().end_point(), 0.01))
        << far;
  }
}

TEST(Walking, KeepsOnlyTheSpeedAlongAWall) {
  Solo solo{.level = ground() + wall({34.1, -500, 0}, {34.1, 500, 0}),
            .script = {set_velocity({100, 20, 0})}};
  solo.profile.ground_friction = solo.profile.brake_walk = 0;
  EXPECT_TRUE(is_near(solo.run()[1].velocity, {0, 20, 0}, 0.01));
}

TEST(Walking, KeepsItsHorizontalSpeedOnARampUnlessToldNotTo) {
  Solo solo{ramp(30), {500, 0, 500 * tangent(30) + 8}, {go({600, 0, 0})}};
  const auto stride = [&] {
    const Track track = solo.run();
    return track[11].position - track[10].position;
  };
  EXPECT_TRUE(is_near(stride(), {10, 0, 5.773503}, 1e-3));
  solo.profile.keep_horizontal_speed = false;
  EXPECT_TRUE(is_near(stride(), {8.660254, 0, 5}, 1e-3));
}

}  // namespace
}  // namespace throng::test
