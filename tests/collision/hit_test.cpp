// The fields of a hit, on cases that can be worked by hand.
#include "simd/angles.h"
#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

using tools::query_between;

TEST(Hits, OfAMissReachTheEnd) {
  const throng_hit hit = Stage().first_hit(query_between({0, 0, 100}, {30, 40, 100}, 34, 88));
  EXPECT_FALSE(hit.blocking);
  EXPECT_EQ(hit.t, 1);
  EXPECT_EQ(hit.distance, 50);
  EXPECT_EQ(vector_of(hit.location), (Vec3d{30, 40, 100}));
}

TEST(Hits, OfTheFloorQueryMatchTheWorkedExample) {
  // 10 cm above the floor, shortened by 5.4 and swept 52.8 down.
  const throng_hit hit = Stage().first_hit(query_between({0, 0, 98}, {0, 0, 98 - 52.8}, 34, 88 - 5.4F));
  EXPECT_NEAR(hit.t, 0.291667, 1e-5);
  EXPECT_NEAR(hit.distance - 5.4, 10, 1e-3);

  Stage stage;
  const throng_character character = stage.spawn({0, 0, 9.99});
  stage.run(1);
  EXPECT_NEAR(stage.position(character).z + kHalfHeight, 90.15, 1e-3);
}

TEST(Hits, HaveTwoNormalsAtAnEdge) {
  Stage stage(box({0, -500, -100}, {500, 500, 0}));
  const throng_hit down = stage.first_hit(query_between({-6, 0, 50}, {-6, 0, -50}, 10));
  EXPECT_NEAR(down.distance, 42, 1e-3);
  EXPECT_TRUE(is_near(vector_of(down.impact_point), {0, 0, 0}, 1e-3));
  EXPECT_TRUE(is_near(widen(vector_of(down.normal)), {-0.6, 0, 0.8}, 1e-4));
  EXPECT_TRUE(is_near(widen(vector_of(down.impact_normal)), {0, 0, 1}, 1e-6));

  const throng_hit across = stage.first_hit(query_between({-50, 0, 8}, {50, 0, 8}, 10));
  EXPECT_TRUE(is_near(widen(vector_of(across.normal)), {-0.6, 0, 0.8}, 1e-4));
  EXPECT_TRUE(is_near(widen(vector_of(across.impact_normal)), {-1, 0, 0}, 1e-6));
}

TEST(Hits, OfTheCapsulesSideOnALowBoxNameItsWallAndNotItsLid) {
  for_each_seed(200, [](Dice& dice) {
    const double yaw = dice.between(0, 360);
    Stage stage(placed(box({100, -200, 0}, {300, 200, dice.between(45, 130)}), yaw));
    const Vec3d end = direction_of(yaw + dice.between(-40, 40)) * 200.0;
    const throng_hit hit = stage.first_hit(query_between({0, 0, 90}, end + Vec3d{0, 0, 90}, 34, 88));
    EXPECT_TRUE(is_near(widen(vector_of(hit.impact_normal)), -direction_of(yaw), 1e-4));
  });
}

TEST(Hits, NameTheBodyAndTheTriangle) {
  Stage stage;
  const throng_body body = stage.add(wall({100, -50, 0}, {100, 50, 0}) + wall({-100, -50, 0}, {-100, 50, 0}));
  const throng_hit hit = stage.first_hit(query_between({0, 40, 10}, {-200, 40, 10}));
  EXPECT_EQ(hit.body.index, body.index);
  EXPECT_EQ(hit.body.generation, body.generation);
  EXPECT_EQ(hit.triangle, 2U);
}

TEST(Hits, IgnoreATouchOrAnOverlapThatTheMotionLeaves) {
  Stage stage;
  EXPECT_FALSE(stage.first_hit(query_between({0, 0, 88}, {500, 0, 88}, 34, 88)).blocking);
  EXPECT_FALSE(stage.first_hit(query_between({0, 0, 80}, {0, 0, 81}, 34, 88)).blocking);
  const throng_hit deeper = stage.first_hit(query_between({0, 0, 80}, {0, 0, 79}, 34, 88));
  EXPECT_TRUE(deeper.start_overlap);
  EXPECT_NEAR(deeper.depth, 8, 1e-3);
}

TEST(Hits, PreferTheOverlapThatMostOpposesTheMotion) {
  Stage stage(ground() + wall({30, -500, 0}, {30, 500, 0}));
  const throng_hit hit = stage.first_hit(query_between({0, 0, 70}, {10, 0, 69}, 34, 88));
  EXPECT_TRUE(is_near(widen(vector_of(hit.normal)), {-1, 0, 0}, 1e-6));
  EXPECT_NEAR(hit.depth, 4, 1e-3);
}

TEST(Hits, AreFoundAtTheFarEndOfALongSweep) {
  Stage stage(ground() + wall({9e5, -500, 0}, {9e5, 500, 0}));
  EXPECT_NEAR(stage.first_hit(query_between({0, 0, 100}, {1e6, 0, 100}, 34, 88)).distance, 9e5 - 34, 0.2);
}

}  // namespace
}  // namespace throng::test
