// Characters against characters.
#include "tests/crowd/gathering.h"
#include "tests/support/oracle.h"
#include "tests/support/seeded.h"

namespace throng::test {
namespace {

TEST(Characters, MeetHeadOnAtAnySpeedWithoutPassing) {
  for (const double speed : {50.0, 600.0, 20000.0}) {
    for (const double seconds : {0.1, kTick}) {
      Gathering pair;
      for (const double way : {1.0, -1.0})
        pair.join({-100 * way, 0, 0}, {way, 0, 0}, solid({{"walk_speed", speed}, {"max_accel", 1e6}}));
      EXPECT_GT(pair.walk(static_cast<int>(3 / seconds), seconds), 2 * kRadius - 0.01) << speed;
      EXPECT_NEAR(pair.positions()[0].x, -kRadius, 0.1) << speed;
      EXPECT_EQ(pair.events().at(0).other.index, pair.members[1].index);
    }
  }
}

TEST(Characters, PressedIntoAFunnelNeverOverlapOrEnterAWall) {
  for_each_seed(4, [](Dice& dice) {
    const Mesh funnel = ground() + wall({0, 0, 0}, {-900, 500, 0}) + wall({0, 0, 0}, {-900, -500, 0});
    Gathering crowd(funnel);
    for (int i = 0; i < 40; ++i)
      crowd.join({-900.0 - 80 * std::floor(i / 8.0), 80.0 * (i % 8) - 280, 0},
                 {1, dice.between(-0.2, 0.2), 0});
    must(crowd.write(THRONG_JUMP, std::span(crowd.members).first(10), for_all(1.0)));
    EXPECT_GT(crowd.walk(300, dice.one_of({kTick, 0.05})), 2 * kRadius - 0.1);
    for (const Vec3d& feet : crowd.positions()) {
      EXPECT_GT(oracle::clearance({feet + Vec3d{0, 0, kHalfHeight}, kRadius, kHalfHeight}, funnel, 0), -0.1);
      EXPECT_NEAR(feet.z, kHover, 0.3);
    }
  });
}

TEST(Characters, OnOneSpotPartWithoutBeingLaunchedAndComeToRest) {
  Gathering heap;
  for (int i = 0; i < 100; ++i) heap.join({}, {});
  for (int tick = 0; tick < 900; ++tick) {
    heap.run(1);
    ASSERT_EQ(heap.velocity(heap.members[static_cast<std::size_t>(tick) % 100]), Vec3d{});
  }
  EXPECT_GT(heap.closest_pair(), 2 * kRadius - 0.1);
  const std::vector<Vec3d> before = heap.positions();
  heap.run(1);
  EXPECT_EQ(heap.positions(), before);
}

TEST(Characters, DoNotStandOnEachOtherButMayPassOverhead) {
  Gathering pair;
  pair.join({}, {});
  pair.join({0, 0, 300}, {});
  pair.walk(120);
  EXPECT_NEAR(pair.positions()[1].z, kHover, 0.3);
  EXPECT_GT(pair.closest_pair(), 2 * kRadius - 0.1);

  Gathering storeys(ground() + box({-900, -900, 180}, {900, 900, 182}));
  storeys.join({-200, 0, 0}, {1, 0, 0}, solid({{"avoidance", 1}}));
  storeys.join({200, 0, 182}, {-1, 0, 0}, solid({{"avoidance", 1}}));
  EXPECT_LT(storeys.walk(60), 20);
}

TEST(Characters, PassThroughThoseOnALayerThatEitherIgnores) {
  Gathering trio;
  trio.join({-200, 0, 0}, {1, 0, 0}, solid({{"layer", 3}}));
  trio.join({0, 0, 0}, {}, solid({{"ignored_layers", 8}}));
  trio.join({200, 0, 0}, {}, profile_with());
  trio.walk(90);
  EXPECT_GT(trio.positions()[0].x, 500);
  EXPECT_EQ(trio.positions()[1].x, 0);
}

TEST(TheHeavy, ShoveTheLightButNotTheOtherWayRound) {
  for (const auto& [mass, least, most] :
       {std::array{1000.0, 50.0, 500.0}, {100.0, 0.0, 0.01}, {10.0, 0.0, 0.01}}) {
    Gathering pair;
    pair.join({-100, 0, 0}, {1, 0, 0}, solid({{"mass", mass}}));
    pair.join({}, {});
    EXPECT_GT(pair.walk(120), 2 * kRadius - 5);
    EXPECT_TRUE(is_between(pair.positions()[1].x, least, most)) << mass;
  }
}

TEST(AHostDrivenCharacter, NeverYieldsAndIsAvoided) {
  Gathering pair;
  const throng_character puppet = pair.join({}, {});
  pair.set(THRONG_MODE, puppet, double{THRONG_MODE_CUSTOM});
  pair.join({-500, 0, 0}, {1, 0, 0}, solid({{"avoidance", 1}, {"walk_speed", 140}}));
  pair.walk(480);
  EXPECT_EQ(pair.position(puppet).x, 0);
  EXPECT_GT(pair.positions()[1].x, 400);
  EXPECT_EQ(pair.impacts, 0);
}

TEST(Riders, KeepApartOnAFastPlatform) {
  Gathering pair(Mesh{});
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  const throng_body train = pair.add(ground(500), def);
  for (const double way : {1.0, -1.0}) pair.join({-100 * way, 0, 0}, {way, 0, 0});
  for (int tick = 1; tick <= 60; ++tick) {
    const throng_pose pose{{100.0 * tick, 0, 0}, {0, 0, 0, 1}};
    must(pair.move_bodies({&train, 1}, {&pose, 1}));
    ASSERT_GT(pair.walk(1), 2 * kRadius - 0.01);
  }
  EXPECT_NEAR(pair.positions()[0].x, 6000 - kRadius, 0.1);
}

}  // namespace
}  // namespace throng::test
