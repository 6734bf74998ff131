// Starts and goals at the edge of the mesh or off it, and goals that cannot be reached.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

Mesh sealing_wall() { return box({300, -900, 0}, {330, 900, 300}); }

TEST(AGoal, ByAWallIsReachedIfTheCapsuleCanComeWithinReach) {
  for (const double gap : {40, 34, 20}) {
    SCOPED_TRACE(gap);
    for_each_setting(4, [&](const Setting& setting) {
      Course course(ground(800) + sealing_wall(), setting);
      EXPECT_TRUE(course.journey({-300, 0, 0}, {300 - gap, 0, 0}).arrives_within(600 - gap));
    });
  }
}

void expect_to_stop_short(const Mesh& level, const Vec3d& goal, const Causes& causes, const Vec3d& nearest) {
  SCOPED_TRACE(testing::Message() << "goal " << goal.x << ", " << goal.y << ", " << goal.z);
  for_each_setting(4, [&](const Setting& setting) {
    Course course(level, setting);
    const throng_character hero = course.enter({-300, 100, 0});
    course.send(hero, goal);
    const Journey journey = course.watch(hero, 6);
    ASSERT_TRUE(journey.gives_up(causes));
    EXPECT_EQ(course.cause(hero), journey.causes[0]);
    EXPECT_LT(length(flat(journey.end() - goal)), length(flat(nearest - goal)) + kNearly);
    EXPECT_EQ(course.mode(hero), THRONG_MODE_WALKING);
    EXPECT_LT(course.watch(hero, 1).walked(), 0.1);
  });
}

TEST(AGoal, TooCloseToAWallOrInsideItHasNoGround) {
  for (const double x : {290, 295, 315})
    expect_to_stop_short(ground(800) + sealing_wall(), {x, 0, 0}, {THRONG_CAUSE_NO_GROUND},
                         {300 - kRadius, 0, 0});
}

TEST(AGoal, BehindAWallHasNoWay) {
  const Mesh level = ground(800) + sealing_wall();
  expect_to_stop_short(level, {600, -300, 0}, {THRONG_CAUSE_NO_WAY}, {300 - kRadius, -300, 0});
  expect_to_stop_short(level, {340, 0, 0}, {THRONG_CAUSE_NO_WAY, THRONG_CAUSE_NO_GROUND},
                       {300 - kRadius, 0, 0});
}

TEST(AGoal, InTheAirHasNoGroundAndIsWaitedUnder) {
  for (const double height : {60, 150, 3000})
    expect_to_stop_short(ground(800), {300, 0, height}, {THRONG_CAUSE_NO_GROUND}, {300, 0, 0});
}

TEST(AGoal, OffTheLevelHasNoGroundAndIsWaitedForAtTheEdge) {
  for (const double x : {1000, 20000})
    expect_to_stop_short(ground(800), {x, 0, 0}, {THRONG_CAUSE_NO_GROUND}, {800 - kRadius, 0, 0});
}

TEST(AGoal, OnACrateHasNoWay) {
  expect_to_stop_short(ground(800) + box({200, -100, 0}, {400, 100, 100}), {300, 0, 100},
                       {THRONG_CAUSE_NO_WAY}, {200 - kRadius, 0, 0});
}

TEST(AGoal, WithinAStepOfTheFloorIsReached) {
  for (const double height : {-30, 40})
    EXPECT_TRUE(Course().journey({-300, 0, 0}, {300, 0, height}).arrives());
}

TEST(AGoal, IsReportedOnceAndReachedWhenAWayOpens) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(ground(800), setting);
    const throng_body gate = course.build(sealing_wall());
    const throng_character hero = course.enter({0, 0, 0});
    course.send(hero, {600, 0, 0});
    EXPECT_EQ(course.cause(hero), THRONG_CAUSE_NONE);
    EXPECT_TRUE(course.watch(hero, 10).gives_up({THRONG_CAUSE_NO_WAY}));
    course.build(box({-500, 300, 0}, {-400, 400, 100}));
    EXPECT_EQ(course.watch(hero, 3).causes, Causes{}) << "after a change that opens nothing";
    must(course.remove_body(gate));
    EXPECT_TRUE(course.watch(hero, 2.5).arrives());
    EXPECT_EQ(course.cause(hero), THRONG_CAUSE_NONE);
  });
}

TEST(AGoal, ThatIsNewIsReportedAfreshWithItsRoute) {
  Course course(ground(800) + sealing_wall());
  const throng_character hero = course.enter({0, 0, 0});
  course.send(hero, {600, 0, 0});
  EXPECT_TRUE(course.watch(hero, 3).gives_up({THRONG_CAUSE_NO_WAY}));
  const throng_route route = course.route_to({course.point({0, 0, 500})});
  course.follow({hero}, route);
  EXPECT_EQ(course.cause(hero), THRONG_CAUSE_NONE);
  const std::vector<throng_event> reports = course.gather(THRONG_EVENT_UNREACHABLE, 3);
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_EQ(reports[0].id, route.number);
  EXPECT_EQ(reports[0].cause, THRONG_CAUSE_NO_GROUND);
}

TEST(AGoal, ThatACrowdSharesIsReportedOnceToEach) {
  Course course(ground(800) + sealing_wall());
  Dice dice(1);
  const Party crowd = course.enter_all(scattered(dice, 300, {-700, -700, 0}, {200, 700, 0}));
  course.follow(crowd, course.route_to({course.point({600, 0, 0})}));
  EXPECT_EQ(course.gather(THRONG_EVENT_UNREACHABLE, 6).size(), crowd.size());
  for (const throng_character member : crowd) {
    ASSERT_EQ(course.cause(member), THRONG_CAUSE_NO_WAY);
    ASSERT_LT(length(flat(course.feet(member) - Vec3d{600, 0, 0})), 300 + kRadius + kNearly);
  }
}

TEST(AGoal, ThatNoFeetCanEnterIsPassedOverForAnother) {
  Course course(ground(1500) + wall({300, -1600, 0}, {300, 1600, 0}) + wall({350, -1600, 0}, {350, 1600, 0}));
  const throng_goal sealed{{305, -100, -10}, {345, 100, 100}, 0};
  const throng_goal overhead{{-200, -100, 5}, {-100, 100, 100}, 0};
  const throng_goal underfoot{{-200, -100, -100}, {-100, 100, 0}, 0};
  const throng_character hero = course.enter({0, 0, 0});
  course.follow({hero}, course.route_to({sealed, overhead, underfoot, course.point({325, 0, 0}),
                                         course.point({-900, 0, 0})}));
  const Journey journey = course.watch(hero, 10);
  EXPECT_TRUE(journey.arrives_within(900));
  EXPECT_LT(journey.end().x, -800);
}

TEST(AStart, InASharpCornerIsLeft) {
  for (const double degrees : {90, 60, 30, 15}) {
    SCOPED_TRACE(degrees);
    const Vec3d side = direction_of(degrees / 2);
    const Mesh wedge =
        wall({}, {-700 * side.x, 700 * side.y, 0}) + wall({}, {-700 * side.x, -700 * side.y, 0});
    const Vec3d corner{-(kRadius + 1) / side.y, 0, 0};
    for_each_setting(4, [&](const Setting& setting) {
      Course course(ground(1100) + wedge, setting);
      EXPECT_TRUE(course.journey(corner, {-1000, 0, 0}).arrives_within(1000 + corner.x));
      EXPECT_TRUE(course.journey({-1000, 0, 0}, corner).arrives());
    });
  }
}

TEST(AStart, ThatHangsOverALedgeIsLeft) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(500), setting);
    EXPECT_TRUE(course.journey({520, 0, -5}, {-300, 0, 0}).arrives_within(820));
  });
}

TEST(AStart, InTheAirIsLeftAfterLanding) {
  for (const bool by_route : {false, true}) {
    Course course(ground(1000) + wall_with_doors({400}, 120), {.by_route = by_route});
    EXPECT_TRUE(course.journey({-500, 0, 800}, {500, 0, 0}).arrives());
  }
}

TEST(AStart, InAPitWithNoFloorIsOffTheMesh) {
  Mesh level = placed(ground(300), 0, {3000, 0, 0});
  for (const double yaw : {0, 90, 180, 270})
    level.add_triangle({}, direction_of(yaw) * 300.0 + Vec3d{0, 0, 500},
                       direction_of(yaw + 90) * 300.0 + Vec3d{0, 0, 500});
  EXPECT_TRUE(Course(level).journey({0, 0, 60}, {3000, 0, 0}, 4).gives_up({THRONG_CAUSE_OFF_MESH}));
}

TEST(ACharacter, ThatIsKnockedOrTeleportedOffItsPathFindsAnother) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(1000) + wall_with_doors({0}, 100) + wall({-600, 300, 0}, {0, 300, 0}), setting);
    const throng_character hero = course.enter({-900, 0, 0});
    course.send(hero, {600, 0, 0});
    course.run(40);
    must(course.knock_back({&hero, 1}, for_all(turned({900, -900, 0}, direction_of(setting.yaw))), 0.5));
    EXPECT_FALSE(course.watch(hero, 0.5).has_arrived);
    course.set(THRONG_POSITION, hero, setting.to_world({-45, 335, kHover}));
    EXPECT_TRUE(course.watch(hero, 8).arrives());
  });
}

TEST(AGoalJustInsideAWall, IsReportedByEachOfACrowdThatKeepsItselfFromIt) {
  Course course(ground(1000) + box({300, -1000, 0}, {400, 1000, 300}), {}, throng_default_profile_def());
  const Party party = course.enter_all({{-300, -200, 0}, {-300, 0, 0}, {-300, 200, 0}, {-500, 0, 0}});
  course.follow(party, course.route_to({course.point({315, 0, 0})}));
  EXPECT_EQ(course.gather(THRONG_EVENT_UNREACHABLE, 12).size(), party.size());
}

TEST(AVastGoalInTheAir, IsSoonReportedAsHavingNoGround) {
  Course course;
  const throng_character hero = course.enter({});
  course.follow({hero}, course.route_to({{{-1e6, -1e6, 500}, {1e6, 1e6, 600}, 0}}));
  EXPECT_TRUE(course.watch(hero, 1).gives_up({THRONG_CAUSE_NO_GROUND}));
}

}  // namespace
}  // namespace throng::test
