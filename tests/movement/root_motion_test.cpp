// Animation root motion, and root-motion sources.
#include "tests/support/stage.h"

namespace throng::test {
namespace {

class RootMotion : public testing::Test {
 protected:
  static throng_motion_def constant(const Vec3f& velocity, float duration = 0.5F, std::uint32_t id = 0) {
    throng_motion_def def = throng_default_motion_def();
    assign(def.velocity, velocity);
    def.duration = duration;
    def.id = id;
    return def;
  }
  static throng_motion_def toward(throng_motion_kind kind, const Vec3d& target) {
    throng_motion_def def = throng_default_motion_def();
    def.kind = kind;
    assign(def.target, target);
    return def;
  }
  void start(const throng_motion_def& def) { must(stage.start_motion({&hero, 1}, def)); }
  [[nodiscard]] testing::AssertionResult is_at(const Vec3d& place) const {
    return is_near(stage.position(hero), place + Vec3d{0, 0, kHover}, 0.02);
  }

  Stage stage{ground() + wall({1000, -900, 0}, {1000, 900, 0})};
  throng_character hero = stage.spawn();
};

TEST_F(RootMotion, WorkedExample18AddsWithoutCompounding) {
  throng_motion_def def = constant({0, 200, 0});
  def.additive = true;
  start(def);
  stage.steer(hero, {1, 0, 0}, 30);
  EXPECT_TRUE(is_near(stage.velocity(hero), {600, 200, 0}, 0.06));
  EXPECT_NEAR(stage.position(hero).y, 100, 0.01);
  stage.steer(hero, {1, 0, 0}, 1);
  EXPECT_TRUE(is_near(stage.velocity(hero), {600, 0, 0}, 0.06));
  EXPECT_EQ(stage.events().at(0).kind, THRONG_EVENT_MOTION_FINISHED);
}

TEST_F(RootMotion, KeepsAJumpAndAnImpulseUnderAnAdditive) {
  throng_motion_def def = constant({0, 200, 0}, -1);
  def.additive = true;
  start(def);
  stage.run(3);
  stage.set(THRONG_JUMP, hero, 1.0);
  stage.set(THRONG_VELOCITY_CHANGE, hero, Vec3d{50, 0, 0});
  stage.run(6);
  EXPECT_TRUE(is_near(stage.velocity(hero), {50, 200, 420 - 98}, 0.01));
}

TEST_F(RootMotion, FromAnAnimationTurnsWithTheCharacterAndOutranksSources) {
  start(constant({500, 0, 0}));
  stage.set(THRONG_YAW, hero, 90.0);
  stage.set(THRONG_ROOT_TRANSLATION, hero, Vec3d{10, 0, 5});
  stage.set(THRONG_ROOT_YAW, hero, 15.0);
  stage.run(1);
  EXPECT_TRUE(is_at({0, 10, 0}));
  EXPECT_EQ(stage.number(THRONG_YAW, hero), 105);
  EXPECT_TRUE(is_near(stage.vector(THRONG_ACHIEVED_ROOT_TRANSLATION, hero), {10, 0, 0}, 1e-3));
}

TEST_F(RootMotion, MayBeWarpedAndGivesBackWhatAWallLeft) {
  stage.set(THRONG_POSITION, hero, Vec3d{960, 0, kHover});
  stage.set(THRONG_YAW, hero, 180.0);
  stage.set(THRONG_ROOT_TRANSLATION, hero, Vec3d{10, 0, 0});
  stage.set(THRONG_WORLD_ROOT_TRANSLATION, hero, stage.vector(THRONG_WORLD_ROOT_TRANSLATION, hero) * -2);
  stage.run(1);
  EXPECT_TRUE(is_near(stage.vector(THRONG_ACHIEVED_ROOT_TRANSLATION, hero), {-5.9, 0, 0}, 0.01));
  EXPECT_NEAR(stage.velocity(hero).x, 1200, 0.01);
}

TEST_F(RootMotion, LeavesAFallItsOwnVerticalSpeed) {
  const Track track =
      Solo{.start = {0, 0, 900}, .script = {hold(THRONG_ROOT_TRANSLATION, Vec3d{2, 0, 9})}}.run();
  EXPECT_TRUE(is_near(track.end_point(), {120, 0, 900 - 490}, 0.01));
}

TEST_F(RootMotion, TakesTheHighestOverrideThenTheOldest) {
  start(constant({100, 0, 0}, 1, 1));
  start(constant({0, 100, 0}, 1, 2));
  throng_motion_def urgent = constant({0, -60, 0}, 0.25F, 3);
  urgent.priority = 1;
  urgent.yaw_rate = 40;
  start(urgent);
  stage.run(30);
  must(stage.stop_motion({&hero, 1}, 1));
  stage.run(30);
  EXPECT_TRUE(is_at({25, 50 - 15, 0}));
  EXPECT_NEAR(stage.number(THRONG_YAW, hero), 10, 1e-3);
}

TEST_F(RootMotion, CoversItsDistanceWithACurveAndAPartTick) {
  const std::array<throng_curve_key, 2> fade{{{0, 1}, {1, 0}}};
  throng_motion_def def = constant({1000, 0, 0}, 0.31F);
  def.curve = fade.data();
  def.curve_keys = fade.size();
  def.finish = THRONG_FINISH_SET;
  start(def);
  stage.run(30);
  EXPECT_TRUE(is_at({155, 0, 0}));
}

TEST_F(RootMotion, KeepsOrCapsItsVelocityAtTheFinish) {
  for (const auto& [finish, speed] : {std::pair{THRONG_FINISH_KEEP, 500.0}, {THRONG_FINISH_CAP, 80.0}}) {
    stage.set(THRONG_POSITION, hero, Vec3d{0, 0, 2000});
    throng_motion_def def = constant({500, 0, 0}, 0.1F);
    def.finish = finish;
    def.finish_speed = 80;
    def.ignores_z = true;
    stage.set(THRONG_VELOCITY, hero, Vec3d{});
    start(def);
    stage.run(12);
    EXPECT_TRUE(is_near(stage.velocity(hero), {speed, 0, -196}, 0.05));
  }
}

TEST_F(RootMotion, PushesRadiallyOnlyInsideItsRadius) {
  throng_motion_def def = toward(THRONG_MOTION_RADIAL, {-100, 0, kHover});
  def.strength = 1200;
  def.radius = 400;
  def.duration = -1;
  start(def);
  stage.run(1);
  EXPECT_NEAR(stage.velocity(hero).x, 900, 0.01);
  stage.run(600);
  EXPECT_TRUE(is_at({300, 0, 0}));
}

TEST_F(RootMotion, ReachesATargetThatMoves) {
  start(toward(THRONG_MOTION_MOVE_TO, {400, 0, 0}));
  stage.run(30);
  EXPECT_TRUE(is_at({200, 0, 0}));
  must(stage.retarget_motion({&hero, 1}, 0, for_all(Vec3d{400, 300, 0})));
  stage.run(30);
  EXPECT_TRUE(is_at({400, 300, 0}));
}

TEST_F(RootMotion, AlongAPathEndsAtATeleportAndWaitsOutAnEmptyStep) {
  start(toward(THRONG_MOTION_MOVE_TO, {60, 0, 0}));
  stage.run(1, 0);
  stage.run(1);
  EXPECT_TRUE(is_at({1, 0, 0}));
  stage.set(THRONG_POSITION, hero, Vec3d{0, 3000, kHover});
  stage.run(1);
  EXPECT_NEAR(stage.position(hero).y, 3000, 0.01);
}

TEST_F(RootMotion, LeapsAlongAnArc) {
  throng_motion_def def = toward(THRONG_MOTION_JUMP_ARC, {600, 0, kHover});
  def.height = 200;
  start(def);
  stage.run(30);
  EXPECT_TRUE(is_at({300, 0, 200}));
  EXPECT_EQ(stage.mode(hero), THRONG_MODE_FALLING);
  stage.run(30);
  EXPECT_TRUE(is_at({600, 0, 0}));
}

TEST(AnOverriddenFall, LosesTheVelocityOfItsBaseByHalfLives) {
  for (const auto& [half_life, speed] : {std::pair{0.0, 0.0}, {0.5, 200.0}, {-1.0, 800.0}}) {
    const Track track =
        Solo{.level = {},
             .script = {once(THRONG_LAUNCH, {0, 0, 2000}), hold(THRONG_ROOT_TRANSLATION, Vec3d{}, kTick)},
             .seconds = 1 + 2 * kTick,
             .profile = profile_with({{"base_half_life", half_life}}),
             .bodies = {moving(ground(99), {800, 0, 0})}}
            .run();
    EXPECT_NEAR(track.back().velocity.x, speed, 0.02);
  }
}

}  // namespace
}  // namespace throng::test
