// Nearest points, random points and rays.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

constexpr Vec3d kNotFound{1e9, 1e9, 1e9};

TEST(TheNearestPoint, IsUnderAPointInTheAirOnTheNearerStorey) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(ground(1000) + box({-500, -500, 290}, {500, 500, 300}), setting);
    EXPECT_TRUE(is_near(course.nearest({100, 50, 100}, 500).value_or(kNotFound), {100, 50, 0}, 5));
    EXPECT_TRUE(is_near(course.nearest({100, 50, 200}, 500).value_or(kNotFound), {100, 50, 300}, 5));
    EXPECT_TRUE(is_near(course.nearest({100, 50, 5000}, 5000).value_or(kNotFound), {100, 50, 300}, 5));
  });
}

TEST(TheNearestPoint, ToOneInAWallIsARadiusFromIt) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(1000) + wall_with_doors({}, 0), setting);
    EXPECT_TRUE(is_near(course.nearest({-5, 200, 0}, 100).value_or(kNotFound), {-10 - kRadius, 200, 0}, 5));
  });
}

TEST(TheNearestPoint, IsFoundOnlyWithinRange) {
  Course course;
  EXPECT_FALSE(course.nearest({0, 0, 300}, 290));
  EXPECT_TRUE(course.nearest({0, 0, 300}, 310));
  EXPECT_FALSE(course.nearest({1400, 1400, 0}, 500));
  EXPECT_TRUE(is_near(course.nearest({50000, 0, 0}, THRONG_MAX_NAV_RANGE).value_or(kNotFound), {1000, 0, 0},
                      kRadius + 5));
  EXPECT_FALSE(Course(Mesh{}).nearest({}, 1000));
}

TEST(RandomPoints, AreReachableAndWithinAboutTheRangeByPath) {
  for_each_setting(3, [](const Setting& setting) {
    Course course(ground(1000) + wall_with_doors({600}, 120) + box({-600, -500, 0}, {-300, -200, 100}),
                  setting);
    const Points starts(300, {-150, 0, 0});
    const Points picked = course.pick(starts, 900, 1);
    ASSERT_EQ(picked.size(), starts.size());
    for (const FoundPath& path : course.paths(starts, picked)) {
      ASSERT_EQ(path.cause, THRONG_CAUSE_NONE);
      ASSERT_LT(path.length, 1.25 * 900);
    }
    EXPECT_TRUE(std::ranges::any_of(picked, [](const Vec3d& at) { return at.x > 0; }));
  });
}

TEST(RandomPoints, AreSpreadEvenlyHoweverThePolygonsLie) {
  Mesh level = ground(1000);
  for (const double x : {200, 500, 800}) {
    for (const double y : {200, 500, 800}) level.add_box({{x, y, 0}, {x + 4, y + 4, 300}});
  }
  const Points picked = Course(level).pick(Points(2000, {-600, -600, 0}), 5000, 2);
  std::array<double, 4> quarters{};
  for (const Vec3d& at : picked) ++quarters[(at.x > 0 ? 1U : 0U) + (at.y > 0 ? 2U : 0U)];
  for (const double count : quarters) EXPECT_NEAR(count, 500, 75);
}

TEST(RandomPoints, FillACircleInTheOpen) {
  const Points picked = Course(ground(3000)).pick(Points(2000, {130, -70, 0}), 500, 3);
  ASSERT_EQ(picked.size(), 2000U);
  const auto within = [&](double range) {
    return static_cast<double>(std::ranges::count_if(picked, [&](const Vec3d& at) {
      return length(at - Vec3d{130, -70, 0}) < range;
    }));
  };
  EXPECT_EQ(within(1.25 * 500), 2000);
  EXPECT_NEAR(within(200) / within(400), 0.25, 0.05);
}

TEST(RandomPoints, DependOnlyOnTheStartTheSeedAndThePlaceInTheList) {
  Course course(ground(3000)), baked(ground(3000));
  baked.bake();
  const Points picked = course.pick({{0, 0, 0}, {0, 0, 0}, {500, 0, 0}}, 2000, 7);
  ASSERT_EQ(picked.size(), 3U);
  EXPECT_NE(picked[0], picked[1]);
  EXPECT_EQ(baked.pick({{900, 900, 0}, {0, 0, 0}}, 2000, 7).at(1), picked[1]);
  EXPECT_NE(course.pick({{0, 0, 0}}, 2000, 8).at(0), picked[0]);
  EXPECT_THAT(course.pick({{0, 0, 5000}}, 2000, 7), testing::IsEmpty());
}

TEST(ANavRay, StopsARadiusFromAWall) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(1000) + wall_with_doors({}, 0), setting);
    const throng_nav_hit hit = course.ray({-544, 0, 0}, {456, 400, 0});
    EXPECT_TRUE(hit.on_mesh && hit.blocking);
    EXPECT_NEAR(hit.t, 0.5, 0.005);
    EXPECT_TRUE(is_near(vector_of(hit.point), {-44, 200, 0}, 6));
    EXPECT_TRUE(is_near(widen(vector_of(hit.normal)), {-1, 0, 0}, 0.05));
  });
}

TEST(ANavRay, FollowsStairsThroughADoorWhateverTheHeightOfItsEnd) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(1200) + wall_with_doors({0}, 90) + placed(stairs(), 0, {200, 0, 0}), setting);
    const throng_nav_hit hit = course.ray({-900, 0, 0}, {900, 0, -7000});
    EXPECT_TRUE(hit.on_mesh && !hit.blocking);
    EXPECT_EQ(hit.t, 1);
    EXPECT_TRUE(is_near(vector_of(hit.point), {900, 0, 200}, 5));
  });
}

TEST(ANavRay, StopsAtALedgeThatMayBeDroppedFrom) {
  Course course(ground(1000) + box({-700, -300, 0}, {0, 300, 120}), {}, profile_with({{"max_drop", 150}}));
  const throng_nav_hit hit = course.ray({-400, 0, 120}, {600, 0, 0});
  EXPECT_TRUE(hit.blocking);
  EXPECT_TRUE(is_near(vector_of(hit.point), {0, 0, 120}, kRadius + 5));
}

TEST(ANavRay, StopsAtAnAreaOnlyWhileItIsClosed) {
  Course course;
  const throng_area area = course.area({0, -300, 0}, {100, 300, 200}, 100);
  EXPECT_FALSE(course.ray({-500, 0, 0}, {500, 0, 0}).blocking);
  course.set_area(area, 1, true);
  const throng_nav_hit hit = course.ray({-500, 0, 0}, {500, 0, 0});
  EXPECT_TRUE(hit.blocking);
  EXPECT_NEAR(hit.point[0], -kRadius, 5);
}

TEST(ANavRay, IsBlockedAtAStartOffTheMeshButNotByHavingNoLength) {
  Course course;
  const throng_nav_hit off = course.ray({0, 0, 5000}, {500, 0, 0}), still = course.ray({}, {});
  EXPECT_TRUE(!off.on_mesh && off.blocking);
  EXPECT_EQ(off.t, 0);
  EXPECT_TRUE(still.on_mesh && !still.blocking);
}

}  // namespace
}  // namespace throng::test
