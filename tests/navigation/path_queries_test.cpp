// Paths, and whether places can be reached, for a host that asks.
#include "jobs/own_threads.h"
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

TEST(APathQuery, InTheOpenHasOnlyItsEnds) {
  for_each_seed(8, [](Dice& dice) {
    Course course(ground(3000), random_setting(dice));
    const Points ends = scattered(dice, 2, {-2900, -2900, 0}, {2900, 2900, 0});
    const FoundPath path = course.path(ends[0], ends[1]);
    EXPECT_EQ(path.cause, THRONG_CAUSE_NONE);
    ASSERT_EQ(path.points.size(), 2U);
    EXPECT_TRUE(is_near(path.points[0], ends[0], 5));
    EXPECT_TRUE(is_near(path.points[1], ends[1], 5));
    EXPECT_NEAR(path.length, length(ends[1] - ends[0]), 1);
  });
}

TEST(APathQuery, RoundABlockIsNearTheShortestAndClearOfIt) {
  for_each_seed(12, [](Dice& dice) {
    const double radius = dice.one_of({15, 34, 60}), side = dice.between(250, 600),
                 depth = dice.between(5, 300);
    Course course(ground(1500) + box({-depth, -1600, 0}, {depth, side, 300}), random_setting(dice),
                  profile_with({{"radius", radius}}));
    const Points starts = scattered(dice, 20, {-1400, -1400, 0}, {-400, 150, 0});
    const Points goals = scattered(dice, 20, {400, -1400, 0}, {1400, 150, 0});
    const std::vector<FoundPath> paths = course.paths(starts, goals);
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const double shortest = taut_length(starts[i], {{-depth, side, 0}, {depth, side, 0}}, goals[i], radius);
      ASSERT_TRUE(is_between(paths[i].length / shortest, 0.995, kDetour));
      double sum = 0;
      for (std::size_t k = 1; k < paths[i].points.size(); ++k) {
        const Vec3d from = course.setting.to_world(paths[i].points[k - 1] + Vec3d{0, 0, 100});
        const Vec3d to = course.setting.to_world(paths[i].points[k] + Vec3d{0, 0, 100});
        // A polygon's side cuts across a rounded corner.
        ASSERT_FALSE(
            course.first_hit(tools::query_between(from, to, static_cast<float>(0.85 * radius))).blocking);
        sum += length(to - from);
      }
      ASSERT_NEAR(paths[i].length, sum, 0.5);
    }
  });
}

TEST(APathQuery, ThatFailsNamesItsCauseAndEndsAsNearAsItCan) {
  Course course(ground(1000) + wall_with_doors({}, 0));
  const Vec3d start{-500, 0, 0};
  const std::vector<FoundPath> paths =
      course.paths({start, start, {-500, 0, 5000}, start}, {{500, 300, 0}, {-700, 400, 300}, start, start});
  EXPECT_EQ(paths[0].cause, THRONG_CAUSE_NO_WAY);
  ASSERT_THAT(paths[0].points, testing::Not(testing::IsEmpty()));
  EXPECT_TRUE(is_near(paths[0].points.back(), {-10 - kRadius, 300, 0}, kNearly));
  EXPECT_EQ(paths[1].cause, THRONG_CAUSE_NO_GROUND);
  ASSERT_THAT(paths[1].points, testing::Not(testing::IsEmpty()));
  EXPECT_TRUE(is_near(paths[1].points.back(), {-700, 400, 0}, kNearly));
  EXPECT_EQ(paths[2].cause, THRONG_CAUSE_OFF_MESH);
  EXPECT_EQ(paths[2].points.size(), 0U);
  EXPECT_EQ(paths[3].cause, THRONG_CAUSE_NONE);
  EXPECT_NEAR(paths[3].length, 0, 0.1);
}

TEST(APathQuery, GivesTheSameAnswerAloneOrInAListOnAnyThreads) {
  const Mesh level = ground(1000) + wall_with_doors({-500, 400}, 90) + placed(stairs(), 0, {100, 0, 0});
  Dice dice(6);
  const Points starts = scattered(dice, 200, {-950, -950, 0}, {950, 950, 0});
  const Points goals = scattered(dice, 200, {-950, -950, 0}, {950, 950, 0});
  const auto limit = jobs::allow_threads(3);
  throng_world_def def = one_thread();
  def.threads = 3;
  const std::vector<FoundPath> together = Course(level, {}, profile_with(), def).paths(starts, goals);
  Course course(level);
  std::size_t reached = 0;
  for (std::size_t i = starts.size(); i-- > 0;) {
    const FoundPath alone = course.path(starts[i], goals[i]);
    ASSERT_TRUE(alone.points == together[i].points) << i;
    ASSERT_EQ(alone.length, together[i].length);
    ASSERT_EQ(course.can_reach(starts[i], goals[i]), alone.cause == THRONG_CAUSE_NONE) << i;
    reached += alone.cause == THRONG_CAUSE_NONE ? 1 : 0;
  }
  EXPECT_TRUE(is_between(static_cast<double>(reached), 100, 190));
}

TEST(APathQuery, SeesTheLevelAsItIsWithNoStep) {
  Course course;
  const Vec3d start{-500, 0, 0}, goal{500, 0, 0};
  EXPECT_TRUE(course.can_reach(start, goal));
  const throng_body gate = course.build(wall_with_doors({}, 0));
  EXPECT_FALSE(course.can_reach(start, goal));
  course.place(gate, {0, -800, 0});
  EXPECT_TRUE(is_between(course.path(start, goal).length, 1180, 1300));
  must(course.remove_body(gate));
  EXPECT_NEAR(course.path(start, goal).length, 1000, 1);
}

TEST(APathQuery, TakesPointsInTheHostsSpaceAndAnswersInCentimetres) {
  Course course;
  const float start[]{0, 0, -5}, goal[]{0, 0, 5};
  throng_path path{};
  const throng_corner* corners = nullptr;
  std::size_t count = 0;
  must(Status::of(throng_find_paths, course.get(), course.profile, source(start, 0, THRONG_SPACE_UNITY),
                  source(goal, 0, THRONG_SPACE_UNITY), std::size_t{1}, &path, &corners, &count));
  ASSERT_EQ(count, 2U);
  EXPECT_NEAR(path.length, 1000, 1);
  EXPECT_TRUE(is_near(vector_of(corners[1].point), {500, 0, 0}, 5));
}

}  // namespace
}  // namespace throng::test
