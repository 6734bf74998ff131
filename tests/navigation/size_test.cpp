// Large levels, distant ones, and large characters.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

// Gentle hills, 10 km across, with a corner at the origin.
void add_downs(Course& course) {
  constexpr std::uint32_t kSide = 251;
  std::vector<double> heights;
  for (std::uint32_t row = 0; row < kSide; ++row) {
    for (std::uint32_t i = 0; i < kSide; ++i)
      heights.push_back(600 * std::sin(i * 0.4) * std::sin(row * 0.3));
  }
  throng_heightfield_def field = throng_default_heightfield_def();
  field.columns = field.rows = kSide;
  field.heights = source(heights.data(), sizeof(double));
  field.spacing[0] = field.spacing[1] = 4000;
  throng_body_def body = throng_default_body_def();
  must(course.add_heightfield(field, body.shape));
  must(course.add_body(body));
}

Vec3d on_downs(Course& course, double x, double y) {
  return vector_of(course.first_hit(tools::query_between({x, y, 1000}, {x, y, -1000})).impact_point);
}

TEST(ALargeLevel, OfTenKilometresIsCrossedByAPathWithNoBake) {
  Course course{Mesh{}};
  add_downs(course);
  const Vec3d start = on_downs(course, 5000, 400000), goal = on_downs(course, 995000, 520000);
  const FoundPath path = course.path(start, goal);
  ASSERT_EQ(path.cause, THRONG_CAUSE_NONE);
  EXPECT_TRUE(is_between(path.length / length(goal - start), 0.999, kDetour));
  EXPECT_TRUE(is_near(path.points.back(), goal, kNearly));
}

TEST(ALargeLevel, WithTooManyTilesToBakeWholeIsStillWalked) {
  for (const bool by_route : {false, true}) {
    Course course(Mesh{}, {.by_route = by_route}, profile_with({{"radius", 5}}));
    add_downs(course);
    const auto cancel = [](void* /*context*/, std::uint64_t /*done*/, std::uint64_t /*total*/) {
      return false;
    };
    EXPECT_TRUE(is_refused(course.bake_navigation(course.profile, cancel), "tiles"));
    EXPECT_TRUE(
        course.journey(on_downs(course, 5e5, 5e5), on_downs(course, 501200, 500500)).arrives_within(1300));
  }
}

TEST(ALargeLevel, IsNotSearchedForEverForAGoalInAPen) {
  Course course{Mesh{}};
  add_downs(course);
  const Vec3d goal = on_downs(course, 503000, 500000);
  course.build(box(goal - Vec3d{300, 300, 200}, goal + Vec3d{300, 300, 400}));
  EXPECT_THAT(course.path(on_downs(course, 5e5, 5e5), goal).cause,
              testing::AnyOf(THRONG_CAUSE_NO_WAY, THRONG_CAUSE_TOO_FAR));
}

TEST(ALargeLevel, WithAHallOf400MetresIsCrossedRoundItsPartition) {
  Mesh hall = ground(20000) + wall({0, -20100, 0}, {0, 15000, 0});
  for (int i = -9; i <= 9; ++i) {
    for (int j = -9; j <= 9; ++j)
      hall.add(placed(box({0, 0, 0}, {80, 80, 400}), 0, {i * 2000.0 + 700, j * 2000.0, 0}));
  }
  const Vec3d start{-19000, -19000, 0}, goal{19000, -19000, 0};
  Course course(hall);
  course.tick = 0.1;
  const double shortest = taut_length(start, {{0, 15000, 0}}, goal);
  EXPECT_TRUE(is_between(course.path(start, goal).length / shortest, 0.999, kDetour));
  for (const bool by_route : {false, true}) {
    course.setting.by_route = by_route;
    EXPECT_TRUE(course.journey(start, goal, 1.25 * shortest / 600).arrives_within(shortest));
  }
}

TEST(ADistantLevel, HasNoOpenSeams) {
  for (const double radius : {22.3, 25.4, 30.48}) {
    for (const double x : {1.26e5, -3e6, 9e8}) {
      SCOPED_TRACE(testing::Message() << "radius " << radius << " at " << x);
      Course course(box({0, 0, -10}, {10000, 400, 0}), {0, {x, x / 3, x / 7}},
                    profile_with({{"radius", radius}}));
      course.tick = 0.05;
      EXPECT_TRUE(course.journey({200, 200, 0}, {9800, 200, 0}, 20).arrives_within(9600));
    }
  }
}

TEST(ATower, HasAWayAcrossEachOfEightyFloors) {
  Mesh tower;
  for (int floor = 0; floor < 80; ++floor)
    tower.add(placed(box({0, 0, -20}, {800, 400, 0}) + wall({400, 0, 0}, {400, 250, 0}, 280), 0,
                     {0, 0, 300.0 * floor}));
  Course course(tower);
  for (int floor = 0; floor < 80; ++floor)
    course.send(course.enter({100, 100, 300.0 * floor}), {700, 100, 300.0 * floor});
  EXPECT_EQ(course.gather(THRONG_EVENT_ARRIVED, 4).size(), 80U);
}

TEST(ATower, IsClimbedByItsRampsToTheEightiethFloor) {
  Mesh tower;
  const Mesh storey = box({-500, -200, -10}, {-300, 200, 0}) +
                      quad({-300, -200, 0}, {300, -200, 250}, {300, 0, 250}, {-300, 0, 0});
  for (int floor = 0; floor <= 80; ++floor) tower.add(placed(storey, 180.0 * floor, {0, 0, 250.0 * floor}));
  Course course(tower, {30, {}});
  course.tick = 0.05;
  EXPECT_TRUE(course.journey({-400, 0, 0}, {-400, 0, 20000}, 150).arrives());
}

TEST(ATower, WithManyRoomsOnEachStoreyHasAWayAcrossItsTop) {
  constexpr double kStorey = 250, kTop = 40 * kStorey;
  Course course(ground(1500));
  for (int floor = 1; floor <= 40; ++floor) {
    for (int room = -5; room < 5; ++room)
      course.build(
          box({220.0 * room, -900, floor * kStorey - 10}, {220.0 * room + 170, 900, floor * kStorey}));
  }
  const Journey journey = course.journey({85, -700, kTop}, {85, 700, kTop});
  EXPECT_TRUE(journey.arrives_within(1400));
  EXPECT_NEAR(journey.end().z, kTop + kHover, 0.3);
}

TEST(ACapsule, EightMetresHighGoesRoundWhatItCannotGoUnder) {
  Course course(ground(1500) + box({-50, -400, 700}, {50, 400, 900}), {},
                profile_with({{"radius", 60}, {"half_height", 400}}));
  const Vec3d start{-900, 0, 0}, goal{900, 0, 0};
  EXPECT_TRUE(course.journey(start, goal)
                  .arrives_within(taut_length(start, {{-50, 400, 0}, {50, 400, 0}}, goal, 60)));
}

TEST(ACapsule, OfAnyScaleFindsADoorOfItsOwnScale) {
  for (const double scale : {0.1, 10.0}) {
    SCOPED_TRACE(scale);
    Mesh level = ground(600) + wall_with_doors({300}, 90);
    level.place({scale, scale, scale}, 0, {});
    Course course(level, {20, {}},
                  profile_with({{"radius", kRadius * scale},
                                {"half_height", kHalfHeight * scale},
                                {"step_height", 45 * scale},
                                {"walk_speed", 300 * scale}}));
    EXPECT_TRUE(course.journey({-400 * scale, 0, 0}, {400 * scale, 0, 0}).arrives());
  }
}

TEST(ADistantSky, LeavesTheStairsUnderItOpen) {
  const Mesh lid = box({-1500, -1500, 4e5}, {1500, 1500, 400010});
  const Mesh dome = box({-1e6, -1e6, -1e6}, {1e6, 1e6, 1e6});
  for (const Mesh& sky : {lid, dome}) {
    Course course(ground(1500) + stairs(10, 17, 30) + sky);
    EXPECT_TRUE(course.journey({-303, 0, 0}, {700, 0, 170}, 6).arrives_within(1003));
  }
}

}  // namespace
}  // namespace throng::test
