#include <gmock/gmock.h>

#include "bench/report/nav_scenes.h"
#include "bench/report/tick_times.h"

namespace throng::bench {
namespace {

TEST(LeastTimes, KeepEachTicksLeastAndRefuseARunThatDidOtherWork) {
  LeastTimes times;
  times.add({3, 1, 5}, 7);
  times.add({2, 4, 5}, 7);
  EXPECT_THROW(times.add({1, 1, 1}, 8), std::runtime_error);
  EXPECT_THROW(times.add({1, 1}, 7), std::runtime_error);
  EXPECT_THAT(times.seconds(), testing::ElementsAre(2, 1, 5));
}

TEST(NavScenes, TheTownIsAsLargeAsTheReportSays) {
  const tools::Mesh town = large_town();
  EXPECT_NEAR(static_cast<double>(town.triangle_count()), 140'000, 10'000);
  EXPECT_DOUBLE_EQ(town.bounds().high.x - town.bounds().low.x, 46'800);
}

TEST(NavScenes, TheDownsRepeatAndHoldTheirOwnHeights) {
  const tools::Heightfield field = downs(2 * kDownsPeriod);
  const auto period = static_cast<std::size_t>(kDownsPeriod / field.spacing[0]);
  ASSERT_EQ(field.heights.size(), (2 * period + 1) * (2 * period + 1));
  const std::size_t at = 7 * field.columns + 3;
  EXPECT_NEAR(field.heights[at], height_of_downs(3 * field.spacing[0], 7 * field.spacing[1]), 1e-3);
  EXPECT_NEAR(field.heights[at + period * field.columns + period], field.heights[at], 1e-3);
}

}  // namespace
}  // namespace throng::bench
