// A character as the goal.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

double gap_between(const Course& course, throng_character a, throng_character b) {
  return length(flat(course.feet(a) - course.feet(b)));
}

TEST(AFollower, RestsWithinReachAndSetsOffAgain) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(ground(1000) + wall_with_doors({500}, 120), setting);
    const throng_character quarry = course.enter({500, 0, 0}), follower = course.enter({-500, 0, 0});
    const throng_route route = course.route_after(quarry, 150);
    course.follow({follower}, route);
    EXPECT_EQ(course.gather(THRONG_EVENT_ARRIVED, 5).size(), 1U);
    EXPECT_TRUE(is_between(gap_between(course, quarry, follower), 100, 150));
    EXPECT_LT(course.watch(follower, 2).walked(), 0.1);
    EXPECT_EQ(course.number(THRONG_ROUTE, follower), route.number);
    course.set(THRONG_POSITION, quarry, setting.to_world({-700, -700, kHover}));
    course.run(360);
    EXPECT_TRUE(is_between(gap_between(course, quarry, follower), 100, 150));
  });
}

TEST(AFollower, KeepsUpWithOneWhoRunsAndJumps) {
  Course course(ground(1500) + box({-300, -500, 0}, {-280, 500, 300}), {}, throng_default_profile_def());
  const throng_character quarry = course.enter({0, 0, 0}), follower = course.enter({-900, 0, 0});
  course.follow({follower}, course.route_after(quarry, 120));
  for (int tick = 0; tick < 570; ++tick) {
    if (tick < 360)
      course.set(THRONG_REQUEST_VELOCITY, quarry, tick < 180 ? Vec3d{300, 0, 0} : Vec3d{0, 300, 0});
    course.set(THRONG_JUMP, quarry, tick < 480 && tick % 60 < 30 ? 1.0 : 0.0);
    ASSERT_THAT(course.gather(THRONG_EVENT_UNREACHABLE, kTick), testing::IsEmpty()) << "tick " << tick;
    ASSERT_TRUE(tick < 300 || gap_between(course, quarry, follower) < 350) << "tick " << tick;
  }
  EXPECT_LT(course.watch(follower, 0.5).walked(), 0.1);
}

TEST(AFollower, ThatCollidesArrivesWhenTheCapsulesTouch) {
  Course course(ground(1000), {}, throng_default_profile_def());
  const throng_character quarry = course.enter({500, 0, 0}), follower = course.enter({-500, 0, 0});
  course.follow({follower}, course.route_after(quarry, 0));
  EXPECT_TRUE(course.watch(follower, 4).arrives());
  EXPECT_TRUE(is_between(gap_between(course, quarry, follower), 2 * kRadius - 0.1, 2 * kRadius + 30));
}

TEST(AFollower, ThatLeavesOnArrivalIsRemoved) {
  Course course;
  const throng_character quarry = course.enter({500, 0, 0});
  Dice dice(4);
  course.follow(course.enter_all(scattered(dice, 100, {-900, -900, 0}, {0, 900, 0})),
                course.route_after(quarry, 100, true));
  EXPECT_EQ(course.gather(THRONG_EVENT_REMOVED, 5).size(), 100U);
}

TEST(AFollower, TakesUpTheNextRouteOnArrival) {
  Course course;
  const throng_character follower = course.enter({-500, 0, 0});
  throng_route_def def = route_def_of({}, course.route_to({course.point({0, 800, 0})}));
  def.quarry = course.enter({500, 0, 0});
  throng_route route{};
  must(course.add_route(def, route));
  course.follow({follower}, route);
  EXPECT_EQ(course.gather(THRONG_EVENT_ARRIVED, 6).size(), 2U);
  EXPECT_TRUE(is_near(course.feet(follower), {0, 800, kHover}, 20));
}

TEST(AFollower, SaysOnceThatItsQuarryIsGoneThoughAnotherTakesItsIndex) {
  Course course;
  const throng_character quarry = course.enter({900, 0, 0}), follower = course.enter({-900, 0, 0});
  course.follow({follower}, course.route_after(quarry, 100));
  course.run(30);
  must(course.remove_characters({&quarry, 1}));
  course.enter({-900, 900, 0});
  const Journey journey = course.watch(follower, 5);
  EXPECT_TRUE(journey.gives_up({THRONG_CAUSE_GONE}));
  EXPECT_EQ(course.cause(follower), THRONG_CAUSE_GONE);
  EXPECT_NEAR(journey.end().y, 0, 1);
  EXPECT_LT(course.watch(follower, 1).walked(), 0.1);
}

TEST(AFollower, WaitsUnderAQuarryOutOfReachUntilItComesDown) {
  Course course(ground(1000) + box({300, -200, 0}, {700, 200, 200}));
  const throng_character quarry = course.enter({400, 0, 200}), follower = course.enter({-500, 0, 0});
  course.follow({follower}, course.route_after(quarry, 100));
  const Journey journey = course.watch(follower, 6);
  EXPECT_TRUE(journey.gives_up({THRONG_CAUSE_NO_WAY}));
  EXPECT_NEAR(journey.end().x, 300 - kRadius, kNearly);
  course.set(THRONG_POSITION, quarry, Vec3d{-500, 500, kHover});
  EXPECT_TRUE(course.watch(follower, 4).arrives());
}

}  // namespace
}  // namespace throng::test
