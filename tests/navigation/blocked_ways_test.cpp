// What stops a walker is gone round, by a way near the shortest.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

// It spans x from 0 to `depth`, and y from -400 to 400.
void expect_to_go_round(const Mesh& obstacle, double depth,
                        const throng_body_def& def = throng_default_body_def()) {
  const Vec3d start{-300, 0, 0}, goal{500, 0, 0};
  for_each_setting(6, [&](const Setting& setting) {
    Course course(ground(800), setting);
    course.build(obstacle, def);
    const Journey journey = course.journey(start, goal);
    EXPECT_TRUE(journey.arrives_within(taut_length(start, {{0, 400, 0}, {depth, 400, 0}}, goal)));
    EXPECT_GT(abs(journey.crossing()), 400);
    EXPECT_GT(course.path(start, goal).length, taut_length(start, {{0, 400, 0}, {depth, 400, 0}}, goal, 0));
  });
}

TEST(BlockedWays, ABlockJustOverTheStepHeightIsGoneRound) {
  for (const double height : {46, 48}) {
    SCOPED_TRACE(height);
    expect_to_go_round(box({0, -400, 0}, {200, 400, height}), 200);
  }
}

TEST(BlockedWays, ALowRailIsGoneRound) { expect_to_go_round(box({0, -400, 48}, {3, 400, 51}), 3); }

TEST(BlockedWays, ABeamJustUnderTheHeadIsGoneRound) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(800) + box({-50, -400, 2 * kHalfHeight - 3}, {50, 400, 300}), setting);
    const Journey journey = course.journey({-300, 0, 0}, {300, 0, 0});
    EXPECT_TRUE(
        journey.arrives_within(taut_length({-300, 0, 0}, {{-50, 400, 0}, {50, 400, 0}}, {300, 0, 0})));
    EXPECT_GT(abs(journey.crossing()), 400);
  });
}

TEST(BlockedWays, AStepThatMayNotBeClimbedIsGoneRound) {
  throng_body_def def = throng_default_body_def();
  def.allows_step_up = false;
  for (const double height : {15, 30}) {
    SCOPED_TRACE(height);
    expect_to_go_round(box({0, -400, 0}, {200, 400, height}), 200, def);
  }
}

TEST(BlockedWays, AGapTwoCentimetresTooNarrowIsGoneRound) {
  expect_to_go_round(placed(wall_with_doors({0}, 66, 20, 400), 0, {10, 0, 0}), 20);
}

TEST(BlockedWays, AGapTwoCentimetresTooNarrowIsNoWay) {
  for_each_setting(8, [](const Setting& setting) {
    Course course(ground(600) + wall_with_doors({0}, 66), setting);
    EXPECT_FALSE(course.can_reach({-400, 0, 0}, {400, 0, 0}));
    EXPECT_TRUE(course.journey({-400, 0, 0}, {400, 0, 0}, 5).gives_up({THRONG_CAUSE_NO_WAY}));
  });
}

TEST(BlockedWays, ASlopeJustTooSteepIsNoWay) {
  const double top = 300 * tangent(47);
  for_each_setting(4, [&](const Setting& setting) {
    Course course(extruded({{-600, 0, 0}, {0, 0, 0}, {300, 0, top}, {900, 0, top}}, 300), setting);
    EXPECT_TRUE(course.journey({-300, 0, 0}, {600, 0, top}, 5).gives_up({THRONG_CAUSE_NO_WAY}));
  });
}

TEST(BlockedWays, EachSizeOfCharacterTakesTheNearestDoorThatItFits) {
  Course course(ground(1000) + wall_with_doors({0}, 60, 20, 600));
  EXPECT_GT(abs(course.journey({-400, 0, 0}, {400, 0, 0}).crossing()), 600);
  must(course.add_profile(profile_with({{"radius", 20}}), course.profile));
  EXPECT_TRUE(course.journey({-400, 0, 0}, {400, 0, 0}).arrives_within(800));
}

TEST(BlockedWays, AWallThatIsAddedOnTheWayIsGoneRound) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(ground(1000), setting);
    const throng_character hero = course.enter({-900, 0, 0});
    course.send(hero, {600, 0, 0});
    course.watch(hero, 0.3);
    course.build(wall({0, -400, 0}, {0, 400, 0}));
    constexpr double kTimeToNotice = 0.4;
    const Vec3d midway = course.watch(hero, kTimeToNotice).end();
    EXPECT_TRUE(course.watch(hero, 6).arrives_within(taut_length(midway, {{0, 400, 0}}, {600, 0, 0})));
  });
}

TEST(BlockedWays, TheUndersideOfAThinFloorGivesNoHeadroom) {
  Course course(box({-1000, -1000, -30}, {1000, 1000, 0}) + wall_with_doors({0}, 200) +
                box({-20, -100, 160}, {20, 100, 400}));
  EXPECT_FALSE(course.can_reach({-400, 0, 0}, {400, 0, 0}));
}

}  // namespace
}  // namespace throng::test
