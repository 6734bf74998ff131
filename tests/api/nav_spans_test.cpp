// The navigation calls of throng.hpp take their counts from spans, and lend spans back.
#include "tests/support/stage.h"
#include "tests/support/yard.h"

namespace throng::test {
namespace {

class NavSpans : public testing::Test {
 protected:
  // West of the yard's wall. The ends are behind it, on it and before it.
  static constexpr Vec3d kStart{500, 1200, 0};
  static constexpr std::array<Vec3d, 3> kEnds{{{1400, 1200, 0}, {925, 1200, 2000}, {500, 1500, 0}}};

  Yard yard{one_thread()};
  throng_source start = for_all(kStart), ends = tools::each_of<double>(kEnds);
};

TEST_F(NavSpans, HoldAPathForEachTripAndAllTheirCorners) {
  std::array<throng_path, 3> paths{};
  std::span<const throng_corner> corners;
  must(yard.find_paths(yard.plain, start, ends, paths, corners));
  EXPECT_GT(paths[0].length, 1300);
  EXPECT_NEAR(paths[2].length, 300, 1);
  EXPECT_EQ(corners.size(), paths[2].first_corner + paths[2].corner_count);

  std::array<bool, 3> reachable{};
  must(yard.check_reachable(yard.plain, start, ends, reachable));
  EXPECT_THAT(reachable, testing::ElementsAre(true, false, true));

  std::array<throng_nav_hit, 3> hits{};
  must(yard.cast_nav_rays(yard.plain, start, ends, hits));
  EXPECT_TRUE(hits[0].blocking);
  EXPECT_EQ(hits[2].t, 1);
}

TEST_F(NavSpans, HoldAPointForEachFlag) {
  std::array<Vec3d, 3> points{};
  std::array<bool, 3> found{};
  must(yard.find_nearest_points(yard.plain, ends, 100, tools::into<double>(points), found));
  EXPECT_THAT(found, testing::ElementsAre(true, false, true));
  EXPECT_LT(length(points[2] - kEnds[2]), 5);

  points = {};
  must(yard.pick_reachable_points(yard.plain, start, 300, 1, tools::into<double>(points), {found.data(), 2}));
  EXPECT_LT(length(points[1] - kStart), 600);
  EXPECT_EQ(points[2], Vec3d{});
}

TEST_F(NavSpans, HoldTheWholeMeshOrNothingAfterARefusal) {
  std::span<const throng_nav_polygon> polygons;
  std::span<const double> coordinates;
  must(yard.get_nav_mesh(yard.plain, polygons, coordinates));
  ASSERT_FALSE(polygons.empty());
  std::size_t vertices = 0;
  for (const throng_nav_polygon& polygon : polygons) vertices += polygon.vertex_count;
  EXPECT_EQ(coordinates.size(), 3 * vertices);

  EXPECT_FALSE(yard.get_nav_mesh({}, polygons, coordinates));
  EXPECT_TRUE(polygons.empty() && coordinates.empty());
}

}  // namespace
}  // namespace throng::test
