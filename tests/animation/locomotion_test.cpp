// The locomotion layer: every transition of every state machine, and the quantities.
#include <set>
#include <utility>

#include "simd/angles.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

constexpr Vec3d kAhead{1, 0, 0};

class Locomotion : public testing::Test {
 protected:
  [[nodiscard]] int get(throng_field field) const { return static_cast<int>(stage.number(field, hero)); }
  [[nodiscard]] int state() const { return get(THRONG_LOCOMOTION_STATE); }
  void set(throng_field field, double value) { stage.set(field, hero, value); }

  // Gives `input` until the state changes, which must be to `next`. Returns the ticks that it took.
  int until(throng_locomotion_state next, const Vec3d& input = {}) {
    const int from = state();
    int ticks = 0;
    for (; state() == from && ticks < 300; ++ticks) stage.steer(hero, input, 1);
    EXPECT_EQ(state(), next) << "from " << from;
    return ticks;
  }
  void hop() {
    set(THRONG_JUMP, 1);
    until(THRONG_STATE_JUMP);
    set(THRONG_JUMP, 0);
  }
  void take_stance(throng_idle_pose pose) {
    set(THRONG_CROUCH, pose >= THRONG_POSE_CLF ? 1 : 0);
    set(THRONG_AIMING, pose == THRONG_POSE_LF || pose == THRONG_POSE_RF ? 1 : 0);
    set(THRONG_RIGHT_FOOT_LEADS, pose == THRONG_POSE_RF || pose == THRONG_POSE_CRF ? 1 : 0);
  }

  Stage stage{ground(50000)};
  throng_character hero = stage.spawn({0, 0, kHover}, profile_with({{"locomotion", 1}}));
};

TEST_F(Locomotion, TakesEveryTransitionInsideGround) {
  until(THRONG_STATE_MOVING, kAhead);
  stage.steer(hero, kAhead, 30);
  EXPECT_EQ(until(THRONG_STATE_PIVOT, -kAhead), 1);
  EXPECT_EQ(until(THRONG_STATE_MOVING, -kAhead), 18);
  stage.steer(hero, -kAhead, 30);
  until(THRONG_STATE_PIVOT, kAhead);
  EXPECT_EQ(until(THRONG_STATE_STOP), 1);
  until(THRONG_STATE_MOVING, kAhead);
  until(THRONG_STATE_STOP);
  EXPECT_EQ(until(THRONG_STATE_NOT_MOVING), 18);
}

TEST_F(Locomotion, DoesNotPivotSlowlyOrCrouched) {
  stage.steer(hero, kAhead * 0.3, 30);
  stage.steer(hero, -kAhead, 1);
  EXPECT_EQ(state(), THRONG_STATE_MOVING);
  set(THRONG_CROUCH, 1);
  stage.set(THRONG_VELOCITY, hero, kAhead * 900);
  stage.steer(hero, -kAhead, 1);
  EXPECT_EQ(state(), THRONG_STATE_MOVING);
}

TEST_F(Locomotion, TakesEveryTransitionOfTheMainMachine) {
  hop();
  EXPECT_EQ(get(THRONG_LOCOMOTION_MODE), THRONG_LOCOMOTION_FALLING);
  EXPECT_EQ(until(THRONG_STATE_FALL), 25);
  until(THRONG_STATE_LAND);
  EXPECT_EQ(get(THRONG_PREVIOUS_LOCOMOTION_MODE), THRONG_LOCOMOTION_FALLING);
  EXPECT_EQ(until(THRONG_STATE_NOT_MOVING), 18);

  stage.set(THRONG_LAUNCH, hero, Vec3d{0, 0, 300});
  until(THRONG_STATE_FALL);
  until(THRONG_STATE_LAND);
  stage.set(THRONG_LAUNCH, hero, Vec3d{0, 0, 300});
  until(THRONG_STATE_FALL);
  until(THRONG_STATE_LAND);
  hop();
  stage.set(THRONG_POSITION, hero, Vec3d{0, 0, kHover});
  until(THRONG_STATE_LAND);
  EXPECT_EQ(until(THRONG_STATE_MOVING, kAhead), 1);
  hop();
  until(THRONG_STATE_FALL, kAhead);
  until(THRONG_STATE_MOVING, kAhead);
}

TEST_F(Locomotion, LatchesEachOfEightPivots) {
  const std::array<Vec3d, 4> ways{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
  for (std::size_t pivot = THRONG_PIVOT_LF_F; pivot <= THRONG_PIVOT_RF_R; ++pivot) {
    set(THRONG_RIGHT_FOOT_LEADS, pivot >= THRONG_PIVOT_RF_F ? 1 : 0);
    stage.steer(hero, ways.at(pivot % 4), 90);
    until(THRONG_STATE_PIVOT, -ways.at(pivot % 4));
    stage.steer(hero, -ways.at(pivot % 4), 15);
    EXPECT_EQ(get(THRONG_PIVOT), pivot);
  }
}

TEST_F(Locomotion, StopsInEachPoseAndGoesFromEachIdleToEachOther) {
  std::set<int> clips;
  for (int pair = 0; pair < 25; ++pair) {
    const auto from = static_cast<throng_idle_pose>(pair / 5);
    const auto to = static_cast<throng_idle_pose>(pair % 5);
    if (from == to) continue;
    take_stance(from);
    until(THRONG_STATE_MOVING, kAhead);
    until(THRONG_STATE_STOP);
    EXPECT_EQ(get(THRONG_IDLE_POSE), from);
    until(THRONG_STATE_NOT_MOVING);
    const bool only_the_foot_differs =
        from > THRONG_POSE_N && to > THRONG_POSE_N && (from + 1) / 2 == (to + 1) / 2;
    take_stance(to);
    if (only_the_foot_differs && from >= THRONG_POSE_CLF) set(THRONG_AIMING, 1);
    stage.run(1);
    if (only_the_foot_differs && from < THRONG_POSE_CLF) {
      // The leading foot is read only when the stance or the aim changes, and any such change leaves these
      // two.
      EXPECT_EQ(get(THRONG_IDLE_POSE), from);
      continue;
    }
    const Vec3d transition = stage.vector(THRONG_IDLE_TRANSITION, hero);
    EXPECT_EQ(get(THRONG_IDLE_POSE), to);
    EXPECT_EQ(transition.y, to > from ? 1 : -1);
    clips.insert(static_cast<int>(transition.x));
    stage.run(1);
    EXPECT_EQ(stage.vector(THRONG_IDLE_TRANSITION, hero), Vec3d{});
  }
  EXPECT_THAT(clips, testing::ElementsAre(1, 2, 4, 5, 6, 7, 8, 9, 10));
}

TEST_F(Locomotion, GetsUpFromARagdollOrFallsOutOfIt) {
  const std::array<std::tuple<double, double, throng_ragdoll_state>, 3> cases{
      {{20, 0, THRONG_RAGDOLL_GET_UP_FROM_FRONT},
       {20, 1, THRONG_RAGDOLL_GET_UP_FROM_BACK},
       {900, 0, THRONG_RAGDOLL_FALL_OUT}}};
  for (const auto& [height, chest_is_up, exit] : cases) {
    set(THRONG_RAGDOLL, 1);
    until(THRONG_STATE_RAGDOLL, kAhead);
    EXPECT_EQ(get(THRONG_RAGDOLL_STATE), THRONG_RAGDOLL_FLAIL);
    for (const double x : {500.0, 505.0}) {
      stage.set(THRONG_PELVIS, hero, Vec3d{x, 0, height});
      stage.run(1);
    }
    EXPECT_TRUE(is_near(stage.position(hero), {505, 0, height - kHalfHeight}, 1e-6));
    EXPECT_NEAR(stage.number(THRONG_FLAIL_RATE, hero), 0.5, 1e-4);

    set(THRONG_CHEST_IS_UP, chest_is_up);
    set(THRONG_RAGDOLL, 0);
    until(exit == THRONG_RAGDOLL_FALL_OUT ? THRONG_STATE_FALL : THRONG_STATE_NOT_MOVING);
    EXPECT_EQ(get(THRONG_RAGDOLL_STATE), exit);
    EXPECT_EQ(get(THRONG_TAKE_POSE_SNAPSHOT), 1);
    EXPECT_NEAR(stage.velocity(hero).x, exit == THRONG_RAGDOLL_FALL_OUT ? 300 : 0, 0.01);
    stage.run(9);
    EXPECT_NEAR(stage.number(THRONG_RAGDOLL_WEIGHT, hero), 0.5, 1e-4);
    EXPECT_EQ(get(THRONG_TAKE_POSE_SNAPSHOT), 0);
    stage.run(9);
    EXPECT_EQ(get(THRONG_RAGDOLL_STATE), THRONG_RAGDOLL_OFF);
  }
}

TEST_F(Locomotion, TucksWhenItGoesLimpInASprintEvenWhileBlendingOut) {
  set(THRONG_RAGDOLL, 1);
  stage.run(1);
  set(THRONG_RAGDOLL, 0);
  set(THRONG_GAIT, THRONG_GAIT_SPRINTING);
  until(THRONG_STATE_MOVING, kAhead);
  EXPECT_EQ(get(THRONG_RAGDOLL_STATE), THRONG_RAGDOLL_GET_UP_FROM_FRONT);
  set(THRONG_RAGDOLL, 1);
  stage.run(1);
  EXPECT_EQ(get(THRONG_RAGDOLL_STATE), THRONG_RAGDOLL_TUCKED);
  EXPECT_EQ(get(THRONG_RAGDOLL_WEIGHT), 1);
}

TEST_F(Locomotion, KeepsTheSpeedOfItsGaitAndSprintsOnlyWhenItMay) {
  hero = stage.spawn({0, 0, kHover}, profile_with({{"gait_walk_speed", 100},
                                                   {"gait_run_speed", 200},
                                                   {"gait_sprint_speed", 400},
                                                   {"gait_crouch_speed", 50}}));
  const auto speed_with = [&](throng_field field, double value) {
    set(field, value);
    stage.steer(hero, kAhead, 60);
    return std::lround(stage.velocity(hero).x);
  };
  EXPECT_EQ(get(THRONG_GAIT), THRONG_GAIT_RUNNING);
  EXPECT_EQ(speed_with(THRONG_GAIT, THRONG_GAIT_WALKING), 100);
  EXPECT_EQ(speed_with(THRONG_GAIT, THRONG_GAIT_SPRINTING), 400);
  EXPECT_EQ(speed_with(THRONG_CROUCH, 1), 50);
  EXPECT_EQ(speed_with(THRONG_CROUCH, 0), 400);
  EXPECT_EQ(speed_with(THRONG_AIMING, 1), 200);
  EXPECT_EQ(speed_with(THRONG_AIMING, 0), 400);
  EXPECT_EQ(speed_with(THRONG_CONTROL_YAW, 51), 400);
  EXPECT_EQ(speed_with(THRONG_FIRST_PERSON, 1), 200);
  EXPECT_EQ(get(THRONG_ROTATION_MODE), THRONG_ROTATE_TO_LOOK);
  EXPECT_EQ(get(THRONG_YAW), 51);
  EXPECT_EQ(speed_with(THRONG_CONTROL_YAW, 49), 400);
  EXPECT_EQ(speed_with(THRONG_GAIT, THRONG_GAIT_NONE), 600);
}

TEST_F(Locomotion, ChangesDirectionOnlyOutsideADeadBand) {
  for (const auto& [heading, backwards] : {std::pair{95.0, 0}, {105.0, 1}, {-85.0, 1}, {75.0, 0}}) {
    stage.set(THRONG_VELOCITY, hero, direction_of(heading) * 500);
    stage.run(30);
    EXPECT_EQ(get(THRONG_MOVING_BACKWARDS), backwards);
    EXPECT_NEAR(stage.number(THRONG_DIRECTION, hero), heading, 1e-3);
  }
}

TEST_F(Locomotion, WorkedExample19WeighsAFall) {
  hero = stage.spawn({0, 0, 200 + 1000 * kTick}, profile_with({{"locomotion", 1}, {"gravity_scale", 0}}));
  stage.set(THRONG_VELOCITY, hero, Vec3d{175, 0, -1000});
  stage.run(1);
  EXPECT_TRUE(is_near(stage.vector(THRONG_FLAIL_WEIGHT, hero), {0.259259, 0.259259 / 6, 0}, 1e-5));
  EXPECT_NEAR(stage.number(THRONG_AIR_LEAN, hero), -0.5, 1e-5);
  EXPECT_NEAR(stage.number(THRONG_LAND_PREDICTION, hero), 0.593921, 1e-5);
}

TEST_F(Locomotion, LeansIntoSpeedAndTurnsAndAimsTheShortWay) {
  stage.steer(hero, kAhead * 0.5, 1);
  EXPECT_NEAR(stage.number(THRONG_FORWARD_LEAN, hero), 0.5, 1e-4);
  for (const double heading : {0.0, 3.0}) {
    stage.set(THRONG_OVERRIDE_VELOCITY, hero, direction_of(heading) * 300);
    stage.run(1);
  }
  EXPECT_NEAR(stage.number(THRONG_SIDE_LEAN, hero), 0.25, 1e-4);

  set(THRONG_CONTROL_PITCH, 120);
  set(THRONG_CONTROL_YAW, 170);
  stage.run(200);
  set(THRONG_CONTROL_YAW, -160);
  stage.run(1);
  EXPECT_TRUE(is_near(stage.vector(THRONG_AIM_YAW, hero), {-160, 175, 0}, 1e-3));
  EXPECT_EQ(stage.vector(THRONG_AIM_PITCH, hero), (Vec3d{90, 90, 0}));
}

TEST_F(Locomotion, IsInTheHashSurvivesRepackingAndNeedsItsProfile) {
  const throng_character plain = stage.spawn();
  EXPECT_TRUE(is_refused(stage.write(THRONG_RAGDOLL, {&plain, 1}, for_all(1.0)), "locomotion on"));
  const throng_character first =
      std::exchange(hero, stage.spawn({0, 0, kHover}, profile_with({{"locomotion", 1}})));
  const std::uint64_t before = stage.hash();
  set(THRONG_CONTROL_PITCH, 30);
  EXPECT_NE(stage.hash(), before);
  must(stage.remove_characters({&first, 1}));
  EXPECT_EQ(get(THRONG_CONTROL_PITCH), 30);
}

}  // namespace
}  // namespace throng::test
