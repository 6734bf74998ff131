// Characters that steer round each other, walls and ledges.
#include "simd/angles.h"
#include "tests/crowd/gathering.h"
#include "tests/support/seeded.h"

namespace throng::test {
namespace {

throng_profile_def avoider(std::initializer_list<std::pair<const char*, double>> parameters = {}) {
  throng_profile_def def = solid(parameters);
  def.avoidance = true;
  def.walk_speed = 140;
  return def;
}

TEST(Avoiders, InExactSymmetryPassOnTheRightWithoutTouching) {
  Gathering pair;
  for (const double way : {1.0, -1.0}) pair.join({-400 * way, 0, 0}, {way, 0, 0}, avoider());
  pair.walk(400);
  EXPECT_GT(pair.positions()[0].x, 400);
  EXPECT_LT(pair.positions()[0].y, -30);
  EXPECT_EQ(pair.impacts, 0);
}

TEST(Avoiders, LookOnlyAsFarAheadAsTheyAreTold) {
  const auto swerve_by = [](const throng_profile_def& def) {
    Gathering pair;
    for (const double way : {1.0, -1.0}) pair.join({-400 * way, 0, 0}, {way, 0, 0}, def);
    pair.walk(125);
    return -pair.positions()[0].y;
  };
  EXPECT_GT(swerve_by(avoider()), 1);
  EXPECT_EQ(swerve_by(avoider({{"avoid_radius", 150}})), 0);
  EXPECT_EQ(swerve_by(avoider({{"avoid_horizon", 0.3}})), 0);
}

TEST(Avoiders, CrossACircleOfAnySize) {
  for (const int count : {3, 4, 8, 20, 50}) {
    Gathering ring;
    for (int i = 0; i < count; ++i) {
      const Vec3d place = direction_of(360.0 * i / count) * 800;
      ring.set(THRONG_DESTINATION, ring.join(place, {}, avoider({{"nav_cell", 100}})), -place);
    }
    const std::vector<Vec3d> start = ring.positions();
    EXPECT_GT(ring.walk(1200, 1.0 / 30), 2 * kRadius - 0.1);
    for (std::size_t i = 0; i < start.size(); ++i)
      ASSERT_GT(length(ring.positions()[i] - start[i]), 1400) << count;
  }
}

TEST(Avoiders, WalkRoundAPillarDeadAhead) {
  for (const double yaw : {0.0, 45.0}) {
    Gathering one(ground() + placed(box({-40, -40, 0}, {40, 40, 300}), yaw));
    one.join({-400, 0, 0}, {1, 0, 0}, avoider());
    one.walk(480);
    EXPECT_GT(one.positions()[0].x, 300) << yaw;
  }
}

TEST(Avoiders, InCounterflowOnAnUnfencedBridgeLoseNobody) {
  for_each_seed(3, [](Dice& dice) {
    Gathering crowd(box({-9000, -120, -10}, {9000, 120, 0}));
    for (int i = 0; i < 24; ++i) {
      const double way = i % 2 == 0 ? 1 : -1;
      crowd.join({-way * (200 + 50.0 * i), dice.between(-100, 100), 0}, {way, 0, 0}, avoider());
    }
    crowd.walk(1200, 1.0 / 30);
    for (std::size_t i = 0; i < crowd.members.size(); ++i) {
      EXPECT_GT(crowd.positions()[i].z, -45);
      EXPECT_GT(crowd.positions()[i].x * crowd.inputs[i].x, 500);
    }
  });
}

}  // namespace
}  // namespace throng::test
