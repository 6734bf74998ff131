// Which goal is taken, and how directly.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

TEST(TheWay, IsStraightInTheOpen) {
  for_each_setting(8, [](const Setting& setting) {
    Course course(ground(1500), setting);
    const throng_character hero = course.enter({-1300, -900, 0});
    course.send(hero, {1200, 800, 0});
    const Journey journey = course.watch(hero, 10);
    EXPECT_TRUE(journey.arrives());
    EXPECT_TRUE(is_between(journey.seconds, 3000.0 / 600, 3024.0 / 600 + 0.3));
    course.run(30);
    EXPECT_TRUE(is_near(course.feet(hero), {1200, 800, kHover}, 20));
  });
}

TEST(TheWay, RoundAWallIsNearTheShortestAndOnTheNearerSide) {
  for_each_seed(16, [](Dice& dice) {
    const double radius = dice.one_of({20, 34, 50}), end = dice.between(200, 600);
    const Vec3d start{-dice.between(300, 1200), dice.between(-100, 100), 0};
    const Vec3d goal{dice.between(300, 1200), dice.between(-100, 100), 0};
    Course course(ground(1500) + wall({0, -end - 500, 0}, {0, end, 0}), random_setting(dice),
                  profile_with({{"radius", radius}, {"walk_speed", 300}}));
    const double shortest = taut_length(start, {{0, end, 0}}, goal, radius);
    EXPECT_TRUE(course.journey(start, goal, 1.1 * shortest / 300 + 0.5).arrives_within(shortest));
  });
}

TEST(TheWay, OfACrowdThatSharesARouteIsNearTheShortestForEach) {
  for_each_seed(3, [](Dice& dice) {
    Course course(ground(1500) + wall({0, -1600, 0}, {0, 500, 0}), random_setting(dice));
    const Points starts = scattered(dice, 200, {-1400, -1400, 0}, {-300, 300, 0});
    const Vec3d goal{900, -400, 0};
    const Party crowd = course.enter_all(starts);
    course.follow(crowd, course.route_to({course.point(goal)}));
    std::vector<double> walked(crowd.size());
    std::size_t arrivals = 0;
    for (int tick = 0; tick < 480; ++tick) {
      arrivals += course.gather(THRONG_EVENT_ARRIVED, kTick).size();
      for (std::size_t i = 0; i < crowd.size(); ++i) walked[i] += length(course.velocity(crowd[i])) * kTick;
    }
    EXPECT_EQ(arrivals, crowd.size());
    for (std::size_t i = 0; i < crowd.size(); ++i)
      ASSERT_LT(walked[i], kDetour * taut_length(starts[i], {{0, 500, 0}}, goal));
  });
}

TEST(TheExitTaken, IsTheNearestByPath) {
  Course course(ground(1500) + wall({100, -1400, 0}, {100, 1400, 0}));
  const throng_character hero = course.enter({0, 0, 0});
  course.follow({hero}, course.route_to({course.point({200, 0, 0}), course.point({-900, 0, 0})}));
  const Journey journey = course.watch(hero, 10);
  EXPECT_TRUE(journey.arrives_within(900));
  EXPECT_LT(journey.end().x, -800);
}

TEST(TheExitTaken, IsTheNearestInTheOpenForOneOrForMany) {
  for_each_seed(12, [](Dice& dice) {
    Course course(ground(1500), random_setting(dice));
    const Vec3d corner{1400, 1400, 0};
    const Points exits = scattered(dice, static_cast<std::size_t>(dice.whole(2, 6)), -corner, corner);
    const Points starts = scattered(dice, dice.chance(0.5) ? 1 : 150, -corner, corner);
    std::vector<throng_goal> goals(exits.size());
    std::ranges::transform(exits, goals.begin(), [&](const Vec3d& exit) { return course.point(exit); });
    course.follow(course.enter_all(starts), course.route_to(goals, {}, true));
    const auto nearest_to = [&](const Vec3d& place) {
      return std::ranges::min(exits, {}, [&](const Vec3d& exit) { return length(exit - place); });
    };
    const std::vector<throng_event> arrivals = course.gather(THRONG_EVENT_ARRIVED, 8);
    EXPECT_EQ(arrivals.size(), starts.size());
    for (const throng_event& arrival : arrivals) {
      const Vec3d& start = starts[arrival.character.index];
      const Vec3d taken = nearest_to(course.setting.to_local(vector_of(arrival.point)));
      ASSERT_LT(length(taken - start), length(nearest_to(start) - start) + 60);
    }
  });
}

TEST(AWideGoal, IsWalkedStraightAtThroughAWideDoor) {
  for (const double y : {-170, 0, 170}) {
    Course course(ground(600) + wall_with_doors({0}, 500, 100), {}, pedestrian_profile());
    const throng_character hero = course.enter({-250, y, 0});
    course.follow({hero}, course.route_to({{{350, -600, -10}, {450, 600, 100}, 0}}));
    const Journey journey = course.watch(hero, 10);
    EXPECT_TRUE(journey.arrives_within(600));
    EXPECT_NEAR(journey.end().y, y, 30);
  }
}

TEST(AWideGoal, DoesNotFunnelACrowd) {
  Course course(ground(3000));
  Dice dice(2);
  const Points starts = scattered(dice, 200, {-2000, -2500, 0}, {0, 2500, 0});
  course.follow(course.enter_all(starts), course.route_to({{{1000, -2800, -10}, {1200, 2800, 100}, 0}}));
  const std::vector<throng_event> arrivals = course.gather(THRONG_EVENT_ARRIVED, 7);
  EXPECT_EQ(arrivals.size(), starts.size());
  for (const throng_event& arrival : arrivals)
    ASSERT_NEAR(arrival.point[1], starts[arrival.character.index].y, 60);
}

TEST(LongTicks, BringEveryoneThroughADoorToAPoint) {
  for (const double rate : {1, 2, 5}) {
    SCOPED_TRACE(rate);
    for_each_seed(4, [&](Dice& dice) {
      Course course(ground(1500) + wall_with_doors({575}, 150, 20, 1600), random_setting(dice));
      course.tick = 1 / rate;
      const Party crowd = course.enter_all(scattered(dice, 50, {-1400, -1400, 0}, {-100, 1400, 0}));
      if (course.setting.by_route) {
        course.follow(crowd, course.route_to({course.point({1000, -1000, 0})}));
      } else {
        for (const throng_character member : crowd) course.send(member, {1000, -1000, 0});
      }
      EXPECT_EQ(course.gather(THRONG_EVENT_ARRIVED, 30).size(), crowd.size());
    });
  }
}

}  // namespace
}  // namespace throng::test
