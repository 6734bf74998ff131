// The mesh as it is listed, and its islands.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

struct ListedPolygon : throng_nav_polygon {
  Points outline;

  [[nodiscard]] double size() const {
    double sum = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
      sum += cross(outline[i - 1] - outline[0], outline[i] - outline[0]).z / 2;
    return sum;
  }
};

std::vector<ListedPolygon> listed_mesh(Course& course) {
  const throng_nav_polygon* polygons = nullptr;
  const double* vertices = nullptr;
  std::size_t polygon_count = 0, vertex_count = 0;
  must(Status::of(throng_get_nav_mesh, course.get(), course.profile, &polygons, &polygon_count, &vertices,
                  &vertex_count));
  std::vector<ListedPolygon> listed;
  for (const throng_nav_polygon& polygon : std::span(polygons, polygon_count)) {
    if (polygon.first_vertex + polygon.vertex_count > vertex_count)
      throw std::out_of_range("a polygon's vertices");
    listed.push_back({polygon, {}});
    for (std::size_t i = 0; i < polygon.vertex_count; ++i) {
      const double* at = vertices + 3 * (polygon.first_vertex + i);
      listed.back().outline.push_back(course.setting.to_local({at[0], at[1], at[2]}));
    }
  }
  return listed;
}

// In square metres, by island.
std::vector<double> island_sizes(Course& course) {
  std::vector<double> sizes;
  for (const ListedPolygon& polygon : listed_mesh(course)) {
    sizes.resize(std::max<std::size_t>(sizes.size(), polygon.island + 1));
    sizes[polygon.island] += polygon.size() / 1e4;
  }
  return sizes;
}

Mesh islet(double x, double half_size, double z = 0) { return placed(ground(half_size), 0, {x, 0, z}); }

TEST(TheMesh, HasConvexAnticlockwisePolygons) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(ground(1200) + wall_with_doors({-500, 400}, 90) + placed(stairs(), 20, {200, 0, 0}),
                  setting);
    const std::vector<ListedPolygon> mesh = listed_mesh(course);
    ASSERT_GT(mesh.size(), 4U);
    for (const ListedPolygon& polygon : mesh) {
      const Points& outline = polygon.outline;
      ASSERT_GT(polygon.size(), 0);
      for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3d &a = outline[i], &b = outline[(i + 1) % outline.size()],
                    &c = outline[(i + 2) % outline.size()];
        ASSERT_GT(cross(unit(flat(b - a)), c - b).z, -0.01);
      }
    }
  });
}

TEST(TheMesh, NumbersItsIslandsLargestFirst) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(islet(-1500, 300) + islet(0, 800) + islet(1700, 500), setting);
    const std::vector<double> sizes = island_sizes(course);
    ASSERT_EQ(sizes.size(), 3U);
    for (std::size_t i = 0; const double side : {16, 10, 6})
      EXPECT_TRUE(is_between(sizes[i++], square(side - 0.7), square(side + 0.7)));
  });
}

TEST(TheMesh, JoinsIslandsByAJumpOrADropThatLeadsOneWay) {
  Course course(islet(0, 500) + islet(1200, 500) + islet(-700, 300, 250));
  EXPECT_EQ(island_sizes(course).size(), 3U);
  course.link(course.link_def(THRONG_TRAVEL_JUMP, {450, 0, 0}, {750, 0, 0}));
  EXPECT_EQ(island_sizes(course).size(), 2U);
  must(course.add_profile(profile_with({{"max_drop", 300}}), course.profile));
  EXPECT_EQ(island_sizes(course).size(), 1U);
}

TEST(TheMesh, MarksAreasAndTheRim) {
  Course course;
  const throng_area mud = course.area({-200, -300, 0}, {200, 300, 100}, 3);
  double muddy = 0, rim = 0;
  for (const ListedPolygon& polygon : listed_mesh(course)) {
    if (polygon.area.number == mud.number) muddy += polygon.size();
    if (!polygon.is_rim) continue;
    rim += polygon.size();
    for (const Vec3d& vertex : polygon.outline)
      EXPECT_GT(max(abs(vertex.x), abs(vertex.y)), 1000 - 2 * kRadius);
  }
  EXPECT_NEAR(muddy / ((400 + 2 * kRadius) * (600 + 2 * kRadius)), 1, 0.05);
  EXPECT_GT(rim, 0);
}

TEST(TheMesh, OfAnEmptyLevelIsEmpty) {
  Course course{Mesh{}};
  EXPECT_EQ(listed_mesh(course).size(), 0U);
}

}  // namespace
}  // namespace throng::test
