// Two who begin a tick one above the other do not come level within each other, nor keep each other waiting.
#include "tests/crowd/gathering.h"

namespace throng::test {
namespace {

constexpr double kDeepest = 0.1;  // cm

// It reaches its speed at once, and is lower than a stair.
throng_profile_def ball(double speed) {
  return solid({{"radius", 7}, {"half_height", 7}, {"walk_speed", speed}, {"max_accel", 1e6}});
}

Mesh kerb() { return ground() + box({0, -500, 0}, {1000, 500, 20}); }

// After one tick, in which one sets off up the kerb and the other down it. Speeds are in cm a tick.
double gap_at_kerb(double lower_x, double lower_speed, double upper_x, double upper_speed, double seconds) {
  Gathering pair(kerb());
  pair.join({lower_x, 0, 0}, {}, ball(lower_speed / seconds));
  pair.join({upper_x, 1, 20}, {}, ball(upper_speed / seconds));
  pair.run(2);
  pair.inputs = {{1, 0, 0}, {-1, 0, 0}};
  return pair.press(1, seconds);
}

TEST(TwoAtAKerb, DoNotComeLevelAfterTheyHaveCrossed) {
  for (const double seconds : {kTick, 0.5}) {
    for (double upper_x = 20; upper_x < 50; upper_x += 3)
      EXPECT_GT(gap_at_kerb(-38, 35, upper_x, 35, seconds), -kDeepest) << upper_x << ", " << seconds << " s";
  }
}

TEST(TwoAtAKerb, KeepApartWhenTheSlowOneStepsUpAsTheFastOneComesFromAfar) {
  for (double upper_x = 36; upper_x < 46; upper_x += 2)
    EXPECT_GT(gap_at_kerb(-8, 2, upper_x, 40, kTick), -kDeepest) << upper_x;
}

// They begin farther apart in height than either can walk in the tick.
TEST(TwoOnSteepStairs, DoNotRunIntoEachOther) {
  Mesh flight = ground();
  for (int step = 0; step < 10; ++step)
    flight = flight + box({15.0 * step, -300, 0}, {400, 300, 30.0 * (step + 1)});
  for (double speed = 400; speed < 900; speed += 10) {
    Gathering pair(flight);
    pair.join({-10, 0, 0}, {}, ball(speed));
    pair.join({145, 1, 300}, {}, ball(speed));
    pair.run(2);
    pair.inputs = {{1, 0, 0}, {-1, 0, 0}};
    EXPECT_GT(pair.press(1, 0.125), -kDeepest) << speed;
  }
}

// Each gains or loses less than a step, but together they close by more.
TEST(TwoOnASteepSlope, DoNotRunIntoEachOther) {
  Mesh slope;
  slope.add_quad({-200, -300, -360}, {200, -300, 360}, {200, 300, 360}, {-200, 300, -360});
  const throng_profile_def child =
      solid({{"radius", 15}, {"half_height", 22}, {"walkable_z", 0.3}, {"max_accel", 1e6}});
  for (double apart = 48; apart < 60; apart += 2) {
    Gathering pair(slope);
    pair.join({0, 0, 16}, {}, child);
    pair.join({apart, 1, 1.8 * apart + 16}, {}, child);
    pair.run(5);
    pair.inputs = {{1, 0, 0}, {-1, 0, 0}};
    EXPECT_GT(pair.press(1, 1.0 / 30), -kDeepest) << apart;
  }
}

// It stood on a kerb, with a fast runner beside that.
class OneWhoseFloorIsRemoved : public testing::Test {
 protected:
  OneWhoseFloorIsRemoved() {
    const throng_body kerb = pair_.add(box({-50, -50, 0}, {50, 50, 30}));
    upper_ = pair_.join({0, 0, 30}, {});
    pair_.join({-70, 0, 0}, {}, ball(70 / kTick));
    pair_.run(5);
    must(pair_.remove_body(kerb));
  }

  Gathering pair_;
  throng_character upper_{};
};

TEST_F(OneWhoseFloorIsRemoved, WaitsATickForSomeoneWhoRunsInBeneathIt) {
  pair_.inputs[1] = {1, 0, 0};
  EXPECT_GT(pair_.press(1), -kDeepest);
  pair_.press(2);
  EXPECT_NEAR(pair_.position(upper_).z, kHover, 0.3);
}

TEST_F(OneWhoseFloorIsRemoved, DoesNotWaitWithItsHeadInACeiling) {
  constexpr double kCeiling = 2 * kHalfHeight + 25;
  pair_.add(box({-500, -500, kCeiling}, {500, 500, 400}));
  pair_.press(1);
  EXPECT_LT(pair_.position(upper_).z + 2 * kHalfHeight, kCeiling);
}

TEST(TwoAtAKerb, KeepApartWhenOneIsThrownFasterThanItWalks) {
  for (double upper_x = 36; upper_x < 46; upper_x += 2) {
    Gathering pair(kerb());
    pair.join({-8, 0, 0}, {}, ball(120));
    const throng_character thrown = pair.join({upper_x, 1, 20}, {}, ball(120));
    pair.run(2);
    pair.inputs[0] = {1, 0, 0};
    pair.set(THRONG_OVERRIDE_VELOCITY, thrown, Vec3d{-40 / kTick, 0, 0});
    EXPECT_GT(pair.press(1), -kDeepest) << upper_x;
  }
}

// The other's head is 10 cm under the top of the flight, in the room below it.
TEST(OneOnStairs, GetsDownPastSomeoneWhoStandsCloseBeneath) {
  for (const throng_mode mode : {THRONG_MODE_WALKING, THRONG_MODE_NAV_WALKING}) {
    for (const double seconds : {kTick, 0.5}) {
      Gathering pair(ground() + extruded({{-900, 0, 200}, {0, 0, 200}, {0, 0, 180}, {900, 0, 180}}, 500));
      const throng_character upper = pair.join({-100, 0, 200}, {1, 0, 0}, solid({{"walk_speed", 300}}));
      pair.join({20, 30, 0}, {}, solid({{"walk_speed", 2000}}));
      pair.set(THRONG_MODE, upper, static_cast<double>(mode));
      EXPECT_GT(pair.press(static_cast<int>(2.5 / seconds), seconds), -kDeepest);
      EXPECT_GT(pair.position(upper).x, 200) << mode << ", " << seconds << " s";
    }
  }
}

TEST(OneOnStairs, LosesNothingToAFasterCharacterFarAway) {
  const auto end_with = [](double other_speed) {
    Gathering pair(ground() + stairs());
    pair.join({-100, 0, 0}, {1, 0, 0}, solid({{"walk_speed", 140}}));
    pair.join({-3000, 0, 0}, {}, solid({{"walk_speed", other_speed}}));
    pair.press(200);
    return pair.positions()[0];
  };
  EXPECT_EQ(end_with(2000), end_with(140));
}

TEST(OneUnderARoundEnd, IsNotPushedFartherUnderIt) {
  Gathering three;
  three.join({}, {}, solid({{"radius", 100}, {"half_height", 100}}));
  const throng_character small = three.join({70, 0, 0}, {}, ball(100));
  three.join({78, 0, 0}, {}, ball(100));
  three.press(10);
  EXPECT_GT(three.position(small).x, 70 - kDeepest);
  EXPECT_GT(three.least_gap(), -kDeepest);
}

// They overlap by 0.03 cm, but would have to move 0.1 cm over the ground to part.
TEST(OneUnderARoundEnd, IsLeftAloneIfItBarelyTouches) {
  Gathering pair;
  pair.join({}, {}, solid({{"radius", 100}, {"half_height", 100}}));
  const Vec3d place{std::sqrt(square(106.97) - square(93.0)), 0, 0};
  const throng_character small = pair.join(place, {}, ball(100));
  pair.press(2);
  EXPECT_EQ(flat(pair.position(small)), place);
}

}  // namespace
}  // namespace throng::test
