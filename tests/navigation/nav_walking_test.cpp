// Walking on the mesh, with no sweeps.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

class NavWalking : public testing::Test {
 protected:
  Stage stage{ground(1500)};
  throng_character hero = stage.spawn();
};

TEST_F(NavWalking, DoesNotSnapThroughAWallToReachTheMesh) {
  stage.add(wall({30, -900, 0}, {30, 900, 0}) + wall({-30, -900, 0}, {-30, 900, 0}));
  stage.set(THRONG_MODE, hero, double{THRONG_MODE_NAV_WALKING});
  stage.run(3);
  EXPECT_LT(abs(stage.position(hero).x), 30);
  EXPECT_NE(stage.mode(hero), THRONG_MODE_NAV_WALKING);
}

TEST_F(NavWalking, LeadsThroughADoorToAGoal) {
  stage.add(placed(wall_with_doors({400}, 80, 20, 1600), 0, {300, 0, 0}));
  stage.set(THRONG_MODE, hero, double{THRONG_MODE_NAV_WALKING});
  stage.set(THRONG_DESTINATION, hero, Vec3d{700, 0, 0});
  for (int tick = 0; tick < 240; ++tick) {
    stage.run(1);
    const Vec3d feet = stage.position(hero);
    ASSERT_TRUE(abs(feet.x - 300) > 10 || abs(feet.y - 400) < 10) << feet.x << ", " << feet.y;
  }
  EXPECT_EQ(stage.mode(hero), THRONG_MODE_NAV_WALKING);
  EXPECT_TRUE(is_near(stage.position(hero), {700, 0, kHover}, 25));
}

TEST_F(NavWalking, GoesUpARampAndStopsAtItsEdge) {
  stage.add(placed(ramp(15, 800, 400), 0, {200, 0, 0}));
  stage.set(THRONG_MODE, hero, double{THRONG_MODE_NAV_WALKING});
  stage.steer(hero, {1, 0, 0}, 60);
  EXPECT_NEAR(stage.position(hero).x, 517, 1);
  EXPECT_NEAR(stage.position(hero).z, 317 * tangent(15), 12);
  stage.steer(hero, {1, 0, 0}, 120);
  EXPECT_EQ(stage.mode(hero), THRONG_MODE_NAV_WALKING);
  EXPECT_TRUE(is_between(stage.position(hero).x, 900, 973 + kRadius));
  stage.set(THRONG_MODE, hero, double{THRONG_MODE_WALKING});
  stage.run(10);
  EXPECT_EQ(stage.mode(hero), THRONG_MODE_WALKING);
}

TEST_F(NavWalking, KeepsNearTheGroundOverHills) {
  const auto height_at = [](double x, double y) { return 400 + 60 * std::sin(x / 200) * std::cos(y / 170); };
  Mesh hills = divided(ground(1400), 70);
  for (Vec3d& vertex : hills.vertices) vertex.z = height_at(vertex.x, vertex.y);
  stage.add(hills);
  double farthest = 0;
  for (const double y : {-1000.0, -530.0, 10.0, 560.0}) {
    stage.set(THRONG_POSITION, hero, Vec3d{-1300, y, height_at(-1300, y) + 5});
    stage.set(THRONG_MODE, hero, double{THRONG_MODE_NAV_WALKING});
    for (int tick = 0; tick < 250; ++tick) {
      stage.set(THRONG_MOVE_INPUT, hero, Vec3d{1, 0.2, 0});
      stage.run(1);
      const Vec3d feet = stage.position(hero);
      farthest = max(farthest, abs(feet.z - height_at(feet.x, feet.y)));
    }
    EXPECT_EQ(stage.number(THRONG_MODE, hero), THRONG_MODE_NAV_WALKING);
    EXPECT_GT(stage.position(hero).x, 1000);
  }
  EXPECT_LT(farthest, kHover + 11.3);
}

}  // namespace
}  // namespace throng::test
