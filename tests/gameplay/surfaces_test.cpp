// Ice, belts and escalators.
#include "tests/gameplay/arena.h"

namespace throng::test {
namespace {

// ds/dt = -friction * (16 s + 2048), from 600 cm/s.
double exact_slide(double friction) { return (600.0 / 16 - 8 * std::log(1 + 16 * 600.0 / 2048)) / friction; }

TEST(Ice, ScalesBrakingAndAccelerationAndLetsNoRequestStopAWalkerAtOnce) {
  for (const double friction : {0.02, 0.1, 0.5}) {
    Arena arena{Mesh{}};
    arena.add(ground(), surface({}, friction));
    const throng_character slider = arena.spawn(), starter = arena.spawn(), asker = arena.spawn();
    arena.set(THRONG_VELOCITY, slider, Vec3d{600, 0, 0});
    arena.set(THRONG_VELOCITY, asker, Vec3d{600, 0, 0});
    arena.set(THRONG_MOVE_INPUT, starter, Vec3d{1, 0, 0});
    arena.set(THRONG_REQUEST_VELOCITY, asker, Vec3d{});
    arena.run(1, 0.001);
    EXPECT_NEAR(arena.velocity(starter).x, 2.048 * friction, 1e-4);
    EXPECT_GT(arena.velocity(asker).x, 580);
    arena.run(7000, 0.001);
    EXPECT_NEAR(arena.position(slider).x / exact_slide(friction), 1, 0.015);
  }
}

TEST(ABelt, CarriesAStanderAtItsSpeedAtAnyTickRateAndTurnsWithItsBody) {
  for (const int rate : {5, 60, 240}) {
    Arena arena{Mesh{}};
    throng_body_def def = surface({200, 0, 0});
    def.pose = pose_at({}, 90);
    const throng_body belt = arena.add(ground(), def);
    const throng_character one = arena.spawn();
    arena.run(rate, 1.0 / rate);
    EXPECT_TRUE(is_near(arena.position(one), {0, 200, kHover}, 0.01));
    EXPECT_EQ(arena.velocity(one), Vec3d{});
    must(arena.set_surface(belt, {}, 1));
    arena.run(rate, 1.0 / rate);
    EXPECT_TRUE(is_near(arena.position(one), {0, 200, kHover}, 0.01));
    EXPECT_TRUE(is_refused(arena.set_surface(belt, {}, -1), "friction"));
  }
}

TEST(ABelt, KeepsAJumperOverItsPlaceAndThrowsOffWhoeverReachesItsEnd) {
  Arena arena{Mesh{}};
  arena.block({-500, -500, -20}, {3000, 500, 0}, surface({1000, 0, 0}));
  const throng_character one = arena.spawn();
  arena.run(10);
  arena.set(THRONG_JUMP, one, 1.0);
  arena.run(20);
  EXPECT_EQ(arena.velocity(one).x, 1000);
  arena.run(90);
  EXPECT_TRUE(is_near(arena.position(one), {2000, 0, kHover}, 0.3));
  arena.run(90);
  EXPECT_EQ(arena.mode(one), THRONG_MODE_FALLING);
  EXPECT_EQ(arena.velocity(one).x, 1000);
}

TEST(ABelt, PressesAQueueAgainstAWallWithNobodyInsideAnother) {
  Arena arena(wall({500, -500, 0}, {500, 500, 0}) + wall({-900, 35, 0}, {500, 35, 0}) +
              wall({-900, -35, 0}, {500, -35, 0}));
  arena.add(ground(), surface({900, 0, 0}));
  std::array<throng_character, 4> queue{};
  for (int i = 0; throng_character & one : queue)
    one = arena.spawn({-200.0 * i++, 0, kHover}, throng_default_profile_def());
  arena.run(180);
  for (std::size_t i = 0; i < queue.size(); ++i) {
    EXPECT_NEAR(arena.position(queue[i]).x, 500 - kRadius * (1 + 2 * static_cast<double>(i)), 1);
    EXPECT_EQ(arena.velocity(queue[i]), Vec3d{});
  }
}

TEST(AnEscalator, TakesAStanderUpItsSteps) {
  Arena arena{Mesh{}};
  arena.add(box({-300, -200, -20}, {0, 200, 0}) + stairs(), surface({60, 0, 40}));
  const throng_character one = arena.spawn({-100, 0, kHover});
  arena.run(480);
  EXPECT_TRUE(is_near(arena.position(one), {380, 0, 200 + kHover}, 1));
}

}  // namespace
}  // namespace throng::test
