// Waypoints, and changing and removing routes.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

class ARoute : public testing::Test, protected Course {
 protected:
  Status remove_route(throng_route route) { return Status::of(throng_remove_route, get(), route); }

  throng_character hero = enter({0, 0, 0});
};

TEST_F(ARoute, IsWaitedForThenLeadsPastWaypointsAndOut) {
  const throng_goal exit{{-900, -100, -10}, {-700, 100, 100}, 0};
  follow({hero}, route_to({point({600, 0, 0})}, route_to({exit}, {}, true)));
  set(THRONG_START_DELAY, hero, 2.0);
  set(THRONG_WALK_SPEED, hero, 300.0);
  EXPECT_TRUE(is_between(watch(hero, 10).seconds, 3.9, 4.1));
  EXPECT_TRUE(is_between(watch(hero, 10).seconds, 4.2, 4.6));
  EXPECT_TRUE(is_refused(write(THRONG_YAW, {&hero, 1}, for_all(0.0)), "removed", THRONG_STALE_HANDLE));
}

TEST_F(ARoute, ThatIsChangedTurnsOneFollowerOrMany) {
  Dice dice(3);
  for (const std::size_t count : {1U, 200U}) {
    const throng_route route = route_to({point({900, 0, 0})});
    follow(enter_all(scattered(dice, count, {-300, -300, 0}, {0, 300, 0})), route);
    run(30);
    reroute(route, {point({-800, 500, 0})});
    const std::vector<throng_event> arrivals = gather(THRONG_EVENT_ARRIVED, 4);
    EXPECT_EQ(arrivals.size(), count);
    for (const throng_event& arrival : arrivals) {
      ASSERT_EQ(arrival.id, route.number);
      ASSERT_TRUE(is_near(vector_of(arrival.point), {-800, 500, kHover}, THRONG_DEFAULT_REACH + 0.1));
    }
  }
}

TEST_F(ARoute, ThatIsChangedSetsOffThoseWhoHadGivenUp) {
  const throng_route route = route_to({point({300, 0, 500})});
  follow({hero}, route);
  EXPECT_TRUE(watch(hero, 3).gives_up({THRONG_CAUSE_NO_GROUND}));
  reroute(route, {point({-500, 0, 0})});
  EXPECT_TRUE(watch(hero, 3).arrives());
  EXPECT_EQ(cause(hero), THRONG_CAUSE_NONE);
}

TEST_F(ARoute, CanCloseALoopThatIsPatrolled) {
  const throng_route third = route_to({point({0, 600, 0})});
  const throng_route second = route_to({point({600, 600, 0})}, third);
  const throng_route first = route_to({point({600, 0, 0})}, second);
  reroute(third, {point({0, 600, 0})}, first);
  follow({hero}, first);
  const std::vector<throng_event> arrivals = gather(THRONG_EVENT_ARRIVED, 15);
  EXPECT_GE(arrivals.size(), 9U);
  const std::array order{first, second, third};
  for (std::size_t i = 0; i < arrivals.size(); ++i) EXPECT_EQ(arrivals[i].id, order[i % 3].number);
}

TEST_F(ARoute, ThatLeadsToItselfArrivesAtMostOnceATick) {
  const throng_route route = route_to({point({0, 0, 0})});
  reroute(route, {point({0, 0, 0})}, route);
  follow({hero}, route);
  EXPECT_THAT(gather(THRONG_EVENT_ARRIVED, 10 * kTick).size(),
              testing::AllOf(testing::Ge(1U), testing::Le(10U)));
}

TEST_F(ARoute, ThatIsRemovedStopsItsFollowers) {
  const throng_route route = route_to({point({900, 0, 0})});
  follow({hero}, route);
  run(30);
  must(remove_route(route));
  const Journey after = watch(hero, 3);
  EXPECT_FALSE(after.has_arrived);
  EXPECT_EQ(after.causes, Causes{});
  EXPECT_LT(after.walked(), 30);
  EXPECT_EQ(number(THRONG_ROUTE, hero), 0);
}

TEST_F(ARoute, ThatIsRemovedEndsThoseThatLedToIt) {
  const throng_route last = route_to({point({-900, 0, 0})});
  follow({hero}, route_to({point({400, 0, 0})}, last));
  must(remove_route(last));
  EXPECT_TRUE(watch(hero, 3).arrives());
  EXPECT_LT(watch(hero, 3).walked(), 30);
  EXPECT_EQ(number(THRONG_ROUTE, hero), 0);
}

TEST_F(ARoute, ThatIsRemovedLeavesAnEmitterWithNoGoalToGive) {
  const Vec3d door{-500, 0, kHover};
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = profile;
  def.route = route_to({point({900, 0, 0})});
  def.places = for_all(door);
  def.place_count = def.limit = 1;
  throng_emitter emitter{};
  must(add_emitter(def, emitter));
  must(remove_route(def.route));
  const std::vector<throng_event> emitted = gather(THRONG_EVENT_EMITTED, 2);
  ASSERT_EQ(emitted.size(), 1U);
  EXPECT_EQ(number(THRONG_ROUTE, emitted[0].character), 0);
  EXPECT_TRUE(is_near(feet(emitted[0].character), door, 0.3));
}

TEST_F(ARoute, ThatIsRemovedLeavesANumberThatIsStaleForGood) {
  const std::vector<throng_goal> goals{point({900, 0, 0})};
  const throng_route route = route_to(goals);
  must(remove_route(route));
  EXPECT_NE(route_to(goals).number, route.number);
  const throng_route_def def = route_def_of(goals);
  throng_route added{};
  EXPECT_TRUE(is_refused(remove_route(route), "route", THRONG_STALE_HANDLE));
  EXPECT_TRUE(is_refused(Status::of(throng_change_route, get(), route, &def), "route", THRONG_STALE_HANDLE));
  EXPECT_TRUE(is_refused(add_route(route_def_of(goals, route), added), "next", THRONG_STALE_HANDLE));
  EXPECT_TRUE(
      is_refused(write(THRONG_ROUTE, {&hero, 1}, source(&route.number, 0)), "route", THRONG_STALE_HANDLE));
}

}  // namespace
}  // namespace throng::test
