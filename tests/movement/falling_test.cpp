// Leaving the ground, and coming back to it.
#include "engine/movement/planes.h"
#include "simd/angles.h"
#include "tests/support/scenes.h"
#include "tests/support/seeded.h"

namespace throng::test {
namespace {

Mesh platform() { return box({-200, -200, -10}, {200, 200, 0}); }

TEST(Falling, DoesNotHangOnAnAlmostVerticalWall) {
  for (const double degrees : {89.0, 89.9}) {
    const Track track = Solo{ground() + ramp(degrees), {534 / tangent(degrees) - 34.2, 0, 500}, {}, 2}.run();
    EXPECT_TRUE(is_between(track.landing_time(), 0.95, 1.1));
    EXPECT_TRUE(is_between(track.end_point().z, 0, 2.5));
  }
}

TEST(Falling, IsNotSnappedToTheFloor) {
  const Track track = Solo{.start = {0, 0, 100}}.run();
  EXPECT_NEAR(track.landing_time(), 0.46, 0.025);
  EXPECT_LE(track.most([](const Vec3d& move) { return -move.z; }), 10.2);
}

TEST(Falling, WalksTheRestOfTheTickInWhichItLands) {
  const Track track =
      Solo{.start = {0, 0, 30}, .script = {set_velocity({300, 0, 0}), go({300, 0, 0})}, .rate = 5}.run();
  EXPECT_TRUE(track.back().walking);
  EXPECT_NEAR(track.end_point().x, 300, 0.1);
}

TEST(Falling, LosesItsRiseAtACeiling) {
  const Track track =
      Solo{.level = ground() + box({-99, -99, 200}, {99, 99, 210}), .script = {jump(true)}}.run();
  EXPECT_TRUE(is_between(track.highest(), 22, 24));
  EXPECT_LT(track.landing_time(), 0.35);
}

TEST(Slides, FollowTheCreaseOfTwoWalls) {
  engine::Planes planes;
  planes.add(unit(Vec3f{-1, 2, 1}));
  planes.add(unit(Vec3f{-1, -2, 1}));
  EXPECT_TRUE(is_near(widen(planes.allow({10, 5, 0})) * 0.5, {2.5, 0, 2.5}, 1e-4));
}

double x_where_it_falls(const Solo& solo) {
  for (const Row& row : solo.run()) {
    if (!row.walking) return row.position.x;
  }
  return HUGE_VAL;
}

TEST(Perching, LastsToTheRimUnlessAMarginIsSet) {
  Solo solo{.level = platform(), .script = {go({30, 0, 0})}, .seconds = 9};
  EXPECT_TRUE(is_between(x_where_it_falls(solo), 233, 234.6));
  solo.profile.perch_margin = 20;
  EXPECT_TRUE(is_between(x_where_it_falls(solo), 213.5, 214.6));
}

TEST(Perching, IsNotLimitedOverGroundThatIsNear) {
  Solo solo{
      .level = platform() + box({0, -200, -50}, {900, 200, -40}), .script = {go({60, 0, 0})}, .seconds = 5};
  solo.profile.perch_margin = 20;
  EXPECT_TRUE(solo.run().always_walks());
}

TEST(LedgeGuard, KeepsAWalkerOnAnyPlatform) {
  for_each_seed(40, [](Dice& dice) {
    Solo solo{
        .level = divided(platform(), dice.whole(1, 4)), .seconds = 4, .rate = dice.one_of({10, 60, 240})};
    for (int i = 0; i < 3; ++i)
      solo.script.push_back(go(direction_of(dice.between(0, 360)) * dice.spread(200, 3000), i));
    solo.profile.leave_ledges = false;
    solo.profile.perch_margin = static_cast<float>(dice.one_of({0, 15}));
    EXPECT_TRUE(solo.run_placed(dice.between(0, 360)).always_walks());
  });
}

TEST(LedgeGuard, SlidesAlongTheLedgeAndAllowsAJump) {
  Solo solo{.level = box({-200, -2000, -10}, {200, 2000, 0}), .script = {go({300, 100, 0})}, .seconds = 4};
  solo.profile.leave_ledges = false;
  EXPECT_NEAR(solo.run().end_point().y, 400, 5);
  solo.script.push_back(jump(true, 2));
  EXPECT_LT(solo.run().end_point().z, -100);
}

TEST(CatchAir, LeavesACrestThatIsSharperThanItsAngle) {
  Solo solo{extruded({{-500, 0, 0}, {0, 0, 0}}) + ramp(-30), {-100, 0, kHover}, {go({600, 0, 0})}};
  solo.profile.catch_air_angle = 35;
  EXPECT_TRUE(solo.run().always_walks());
  solo.profile.catch_air_angle = 20;
  EXPECT_TRUE(is_between(x_where_it_falls(solo), 0, 40));
}

}  // namespace
}  // namespace throng::test
