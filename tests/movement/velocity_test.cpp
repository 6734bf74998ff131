// The worked examples of the velocity update, jumping and turning.
#include <algorithm>

#include "tests/support/stage.h"

namespace throng::test {
namespace {

Solo by_default(std::vector<Command> script, double seconds = 1, double rate = 60) {
  return {
      .script = std::move(script), .seconds = seconds, .rate = rate, .profile = throng_default_profile_def()};
}

testing::AssertionResult is_about(double value, double right) {
  return is_between(value, right - 1e-4 * abs(right), right + 1e-4 * abs(right));
}

void expect_to_reach(const Track& track, double speed, std::size_t ticks, double distance) {
  EXPECT_GT(abs(track[ticks - 1].velocity.x - speed), 0.01);
  EXPECT_NEAR(track[ticks].velocity.x, speed, 1e-3);
  EXPECT_TRUE(is_about(track[ticks].position.x, distance));
}

TEST(Braking, StopsInSubsteps) {
  expect_to_reach(by_default({set_velocity({600, 0, 0})}, 1, 30).run(), 0, 3, 11.534781);
  expect_to_reach(by_default({set_velocity({600, 0, 0})}, 1, 60).run(), 0, 6, 15.623476);
  expect_to_reach(by_default({set_velocity({600, 0, 0})}, 1, 120).run(), 0, 12, 19.529728);
}

TEST(Braking, IsSteadyWithoutFriction) {
  Solo solo = by_default({set_velocity({605, 0, 0})}, 1.5);
  solo.profile.ground_friction = 0;
  solo.profile.brake_walk = 600;
  expect_to_reach(solo.run(), 0, 60, 299.916667);
  solo.script = {set_velocity({600, 0, 0})};
  solo.profile.brake_walk = 2048;
  expect_to_reach(solo.run(), 0, 18, 82.96);
}

TEST(Braking, ByFrictionAloneCoasts) {
  Solo solo = by_default({set_velocity({600, 0, 0})});
  solo.profile.ground_friction = 0.15F;
  solo.profile.brake_walk = 0;
  EXPECT_TRUE(is_about(solo.run().back().velocity.x, 444.156575));
}

TEST(Braking, BringsAnOverSpeedBackToTheLimitDespiteInput) {
  const Track track = by_default({set_velocity({1000, 0, 0}), push({1, 0, 0})}).run();
  EXPECT_TRUE(is_about(track[1].velocity.x, 699.2));
  EXPECT_TRUE(is_about(track[2].velocity.x, 600));
}

TEST(Input, ReachesTopSpeed) {
  expect_to_reach(by_default({push({1, 0, 0})}, 1, 30).run(), 600, 9, 101.92);
  expect_to_reach(by_default({push({1, 0, 0})}, 1, 60).run(), 600, 18, 97.04);
  expect_to_reach(by_default({push({7, 0, 0})}, 1, 120).run(), 600, 36, 94.6);
}

TEST(Input, OfHalfStrengthReachesHalfSpeed) {
  expect_to_reach(by_default({push({0.5, 0, 0})}).run(), 300, 18, 48.52);
}

TEST(Input, TurnsWithTheHelpOfFriction) {
  const Track track = by_default({set_velocity({600, 0, 0}), push({0, 1, 0})}).run();
  EXPECT_TRUE(is_near(track[1].velocity, {520, 114.133333, 0}, 0.01));
}

TEST(Input, IsSummedAndLastsOneStep) {
  Stage stage;
  const throng_character character = stage.spawn();
  stage.set(THRONG_MOVE_INPUT, character, Vec3d{0.3, 0, 5});
  stage.steer(character, {0, 0.4, 0}, 1);
  EXPECT_TRUE(is_near(stage.vector(THRONG_ACCELERATION, character), {0.3 * 2048, 0.4 * 2048, 0}, 0.01));
  stage.run(1);
  EXPECT_EQ(stage.vector(THRONG_ACCELERATION, character), Vec3d{});
}

TEST(Requests, AccelerateUnlessToldNotTo) {
  Solo solo = by_default({go({300, 0, 0})});
  EXPECT_TRUE(is_about(solo.run()[1].velocity.x, 34.133333));
  EXPECT_TRUE(is_about(solo.run().back().velocity.x, 300));
  solo.profile.request_uses_accel = false;
  EXPECT_TRUE(is_about(solo.run()[1].velocity.x, 300));
}

TEST(Requests, ForFullSpeedGiveOnlyADirection) {
  Stage stage;
  const throng_character character = stage.spawn();
  for (int tick = 0; tick < 30; ++tick) {
    stage.set(THRONG_REQUEST_FULL_SPEED, character, Vec3d{0, -3, 0});
    stage.run(1);
  }
  EXPECT_TRUE(is_near(stage.velocity(character), {0, -600, 0}, 0.01));
}

void expect_peak(const Track& track, std::ptrdiff_t tick, double height) {
  const auto peak = std::ranges::max_element(track, {}, [](const Row& row) { return row.position.z; });
  EXPECT_EQ(peak - track.begin(), tick);
  EXPECT_TRUE(is_about(peak->position.z - kHover, height));
}

TEST(Jumps, GoHigherWhenHeld) {
  Solo solo = by_default({jump(true)}, 2);
  expect_peak(solo.run(), 26, 89.988889);
  solo.profile.jump_hold = 0.2F;
  expect_peak(solo.run(), 37, 165.491667);
}

TEST(Jumps, NeedAFreshPress) { EXPECT_TRUE(by_default({jump(true)}, 3).run().since(1).always_walks()); }

TEST(Jumps, AreCountedAndAFallUsesTheFirst) {
  Solo solo = by_default({jump(true), jump(false, 0.1), jump(true, 0.2), jump(false, 0.3), jump(true, 0.4)});
  solo.profile.jump_count = 2;
  const auto take_offs = [&] {
    return std::ranges::count_if(solo.run(), [](const Row& row) { return row.velocity.z > 400; });
  };
  EXPECT_EQ(take_offs(), 2);
  solo.start.z = 1000;
  EXPECT_EQ(take_offs(), 1);
}

TEST(Gravity, ReachesTerminalSpeed) {
  Solo solo = by_default({}, 5);
  solo.start.z = 20000;
  const Track track = solo.run();
  EXPECT_GT(track[244].velocity.z, -4000);
  EXPECT_EQ(track[245].velocity.z, -4000);
  EXPECT_TRUE(is_about(20000 - track[245].position.z, 8170.055556));
}

TEST(AirControl, IsBoostedAtLowSpeed) {
  Solo solo = by_default({push({1, 0, 0})}, 0.5);
  solo.start.z = 1000;
  const Row end = solo.run().back();
  EXPECT_TRUE(is_about(end.velocity.x, 64.853333));
  EXPECT_TRUE(is_about(end.position.x, 18.716444));
}

TEST(Yaw, FollowsAccelerationTheShortWayAtItsRate) {
  Solo solo = by_default({push({0, -1, 0}), push({-1, 1, 0}, 0.5)});
  EXPECT_EQ(solo.run().back().yaw, 0);
  solo.profile.face_movement = true;
  const Track track = solo.run();
  EXPECT_NEAR(track[10].yaw, -60, 1e-3);
  EXPECT_NEAR(track[30].yaw, -90, 1e-3);
  EXPECT_NEAR(track[40].yaw, -150, 1e-3);
  EXPECT_NEAR(track[60].yaw, 135, 1e-3);
  solo.profile.turn_rate = -1;
  EXPECT_NEAR(solo.run()[1].yaw, -90, 1e-3);
}

TEST(Yaw, FollowsARequestOrTheControl) {
  Solo solo = by_default({go({-100, 0, 0})});
  solo.script[0].once.push_back({THRONG_CONTROL_YAW, Vec3d{400, 0, 0}});
  solo.profile.face_control = true;
  EXPECT_NEAR(solo.run().back().yaw, 40, 1e-3);
  solo.profile.face_movement = true;
  EXPECT_NEAR(solo.run().back().yaw, 180, 1e-3);
}

}  // namespace
}  // namespace throng::test
