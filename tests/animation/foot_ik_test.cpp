// Foot IK and the two-bone solver.
#include <utility>

#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

// The left foot is on a step, and the right foot's ground is 20 cm lower.
struct Straddler {
  explicit Straddler(std::initializer_list<std::pair<const char*, double>> parameters = {}) {
    throng_profile_def def = profile_with(parameters);
    def.foot_ik = true;
    def.half_height = 96;
    hero = stage.spawn({0, 0, 20 + kHover}, def);
  }
  double after(int ticks, throng_field field) {
    stage.run(ticks);
    return stage.number(field, hero);
  }
  Stage stage{ground() + box({-500, -2, 0}, {500, 500, 20})};
  throng_character hero{};
};

TEST(WorkedExample, Numbers20And21DropTheHipForALowerFoot) {
  Straddler one;
  EXPECT_NEAR(one.after(10, THRONG_HIP_OFFSET), -14.321977, 2e-3);
  EXPECT_NEAR(one.after(0, THRONG_LEFT_LIFT), 18.260213, 2e-3);
  EXPECT_NEAR(one.after(0, THRONG_IK_HALF_HEIGHT), 88.839011, 2e-3);
  EXPECT_NEAR(one.after(300, THRONG_HIP_OFFSET), -20.15, 2e-3);
  EXPECT_NEAR(one.after(0, THRONG_LEFT_LIFT), 20, 2e-3);
  EXPECT_NEAR(one.after(0, THRONG_RIGHT_LIFT), 0, 2e-3);
  EXPECT_NEAR(one.after(0, THRONG_IK_HALF_HEIGHT), 85.925, 2e-3);
  EXPECT_EQ(one.after(0, THRONG_HALF_HEIGHT), 96);
}

TEST(WorkedExample, Number22TiltsTheFeetInTheCharactersFrame) {
  for (const auto& [yaw, pitch, roll] :
       {std::array{0.0, 20.0, 0.0}, {90.0, 0.0, 20.0}, {180.0, -20.0, 0.0}}) {
    Stage stage(ramp(20));
    const throng_character hero = stage.spawn({500, 0, 188}, profile_with({{"foot_ik", 1}}));
    stage.set(THRONG_YAW, hero, yaw);
    stage.run(200);
    for (const throng_field field : {THRONG_LEFT_PITCH, THRONG_RIGHT_PITCH})
      EXPECT_NEAR(stage.number(field, hero), pitch, 2e-3);
    for (const throng_field field : {THRONG_LEFT_ROLL, THRONG_RIGHT_ROLL})
      EXPECT_NEAR(stage.number(field, hero), roll, 2e-3);
  }
}

TEST(FootIk, FollowsEachOfItsParameters) {
  EXPECT_NEAR(Straddler({{"ik_resize_capsule", 1}}).after(300, THRONG_HIP_OFFSET), -20.15 * 2 / 3, 0.01);
  EXPECT_NEAR(Straddler({{"ik_resize_capsule", 1}}).after(300, THRONG_HALF_HEIGHT), 96 - 20.15 / 3, 0.01);
  EXPECT_NEAR(Straddler({{"foot_spacing", 2}}).after(300, THRONG_HIP_OFFSET), -0.15, 0.01);
  EXPECT_NEAR(Straddler({{"ik_reach", 10}}).after(300, THRONG_HIP_OFFSET), -0.15, 0.01);
  EXPECT_NEAR(Straddler({{"ik_lift", 5}}).after(300, THRONG_HIP_OFFSET), -17.15, 0.01);
  EXPECT_NEAR(Straddler({{"ik_hip_rate", 30}}).after(1, THRONG_HIP_OFFSET), -20.15 / 2, 0.01);
  EXPECT_NEAR(Straddler({{"ik_foot_rate", 0}}).after(1, THRONG_LEFT_LIFT), 20, 0.01);
}

TEST(FootIk, TracesWhereTheHostPutsTheFeet) {
  Straddler one;
  one.stage.set(THRONG_LEFT_FOOT, one.hero, Vec3d{10, -30, 99});
  one.stage.set(THRONG_RIGHT_FOOT, one.hero, Vec3d{-400, 30, 0});
  EXPECT_NEAR(one.after(300, THRONG_RIGHT_LIFT), 20, 0.01);
  EXPECT_NEAR(one.after(0, THRONG_LEFT_LIFT), 0, 0.01);
}

TEST(FootIk, ResetsWhenPausedInTheAirOrMovingPastItsTimeout) {
  Straddler paused;
  paused.after(300, THRONG_HIP_OFFSET);
  paused.stage.set(THRONG_IK_PAUSED, paused.hero, 1.0);
  EXPECT_NEAR(paused.after(10, THRONG_HIP_OFFSET), -20.15 + 14.321977, 0.01);
  EXPECT_NEAR(paused.after(0, THRONG_LEFT_LIFT), 20 - 18.260213, 0.01);

  Straddler flyer;
  flyer.after(300, THRONG_HIP_OFFSET);
  flyer.stage.set(THRONG_MODE, flyer.hero, double{THRONG_MODE_FLYING});
  EXPECT_EQ(flyer.after(300, THRONG_HIP_OFFSET), 0);

  for (const auto& [timeout, hip] : {std::pair{0.2, 0.0}, {9.0, -20.15}}) {
    Straddler walker({{"ik_idle_only", 1}, {"ik_timeout", timeout}});
    walker.stage.steer(walker.hero, {0.1, 0, 0}, 200);
    EXPECT_NEAR(walker.after(0, THRONG_HIP_OFFSET), hip, 0.01);
  }
}

TEST(OnStairs, TheBodyIsSmoothAndPlantedSolesStayOnTheirTreads) {
  for (const double speed : {60.0, 150.0, 350.0, 600.0, -60.0, -150.0, -600.0}) {
    Stage stage(ground() + stairs());
    const throng_character hero = stage.spawn(
        speed > 0 ? Vec3d{-100.3, 0, kHover} : Vec3d{400.3, 0, 200 + kHover}, profile_with({{"foot_ik", 1}}));
    stage.run(100);
    double body = stage.position(hero).z + stage.number(THRONG_HIP_OFFSET, hero);
    double tread = -1;
    double error = 0;
    while (abs(stage.position(hero).x - 150) < 260) {
      stage.steer(hero, {speed / 600, 0, 0}, 1);
      const Vec3d feet = stage.position(hero);
      const double next_body = feet.z + stage.number(THRONG_HIP_OFFSET, hero);
      ASSERT_LT(abs(next_body - std::exchange(body, next_body)), 2 + abs(speed) * kTick)
          << speed << " at " << feet.x;
      const double next_tread = clamp(std::floor(feet.x / 30 + 1), 0.0, 10.0) * 20;
      const double next_error = body + stage.number(THRONG_LEFT_LIFT, hero) - (next_tread + 2);
      // Going up a sole is never off its tread. Going down it only ever comes nearer.
      ASSERT_TRUE(is_between(next_error, -0.01,
                             speed > 0             ? 0.01
                             : next_tread == tread ? error + 0.01
                                                   : 40))
          << speed << " at " << feet.x;
      tread = next_tread;
      error = next_error;
    }
  }
}

TEST(OnARampOrALift, TheHipDoesNotLag) {
  Stage stage(Mesh{});
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  const throng_body lift = stage.add(ramp(30), def);
  const throng_character hero = stage.spawn({100, 0, 66}, profile_with({{"foot_ik", 1}}));
  stage.run(200);
  const double standing = stage.number(THRONG_HIP_OFFSET, hero);
  for (int tick = 1; tick < 60; ++tick) {
    const throng_pose pose{{0, 0, 10.0 * tick}, {0, 0, 0, 1}};
    must(stage.move_bodies({&lift, 1}, {&pose, 1}));
    stage.steer(hero, {1, 0, 0}, 1);
    ASSERT_NEAR(stage.number(THRONG_HIP_OFFSET, hero), standing, 0.01);
  }
}

TEST(TheTraces, FindWhatRaysFind) {
  for_each_seed(20, [](Dice& dice) {
    Mesh rubble = ground();
    for (int i = 0; i < 40; ++i) {
      const Vec3d corner = times(dice.within(1), {150, 150, 0});
      rubble.add_triangle(corner, corner + times(dice.within(1), {90, 90, 20}),
                          corner + times(dice.within(1), {90, 90, 20}));
    }
    Stage stage(rubble);
    const throng_character hero = stage.spawn(
        {0, 0, 40}, profile_with({{"foot_ik", 1}, {"ik_lift", 0}, {"ik_foot_rate", 0}, {"ik_hip_rate", 0}}));
    stage.run(100);
    for (int i = 0; i < 50; ++i) {
      const Vec3d foot = flat(dice.within(150));
      stage.set(THRONG_RIGHT_FOOT, hero, foot);
      stage.run(1);
      const Vec3d feet = stage.position(hero);
      const throng_hit hit =
          stage.first_hit(tools::query_between(feet + foot + Vec3d{0, 0, 88}, feet + foot - Vec3d{0, 0, 55}));
      ASSERT_NEAR(feet.z + stage.number(THRONG_HIP_OFFSET, hero) + stage.number(THRONG_RIGHT_LIFT, hero),
                  hit.impact_point[2], 0.01);
    }
  });
}

TEST(WorkedExample, Number23BendsALeg) {
  const throng_leg leg{{0, 0, 90}, 45, {0, 0, 20}, 42, {0, 0, 50}, THRONG_KNEE_LEAD, {1, 0, 0}, 0};
  throng_leg_pose pose{};
  must(Stage().solve_legs({&leg, 1}, {&pose, 1}));
  EXPECT_TRUE(is_near(widen(vector_of(pose.knee)), {25.807449, 0, 53.135714}, 1e-3));
  EXPECT_TRUE(is_near(widen(vector_of(pose.ankle)), {0, 0, 20}, 1e-3));
}

TEST(Legs, NeverStretchAndAreTheSameOnEveryBackend) {
  Dice dice(0);
  std::vector<throng_leg> legs(301);
  for (throng_leg& leg : legs) {
    leg = {{}, static_cast<float>(dice.whole(40, 42)), {}, 41, {}, 0, {0, 0, -1}, 0};
    assign(leg.ankle, narrow(dice.chance(0.2) ? Vec3d{0, 0, dice.one_of({0, -30, -200})} : dice.within(70)));
    assign(leg.knee, dice.chance(0.3) ? vector_of(leg.ankle) : narrow(dice.within(70)));
  }
  std::vector<throng_leg_pose> reference(legs.size());
  must(Stage(ground(), one_thread(THRONG_BACKEND_SCALAR)).solve_legs(legs, reference));
  for (const throng_backend backend : available_backends()) {
    std::vector<throng_leg_pose> poses(legs.size());
    must(Stage(ground(), one_thread(backend)).solve_legs(legs, poses));
    for (std::size_t i = 0; i < legs.size(); ++i) {
      ASSERT_EQ(vector_of(poses[i].knee), vector_of(reference[i].knee));
      ASSERT_NEAR(length(vector_of(poses[i].knee)), legs[i].upper_length, 0.01) << i;
      ASSERT_NEAR(length(vector_of(poses[i].ankle) - vector_of(poses[i].knee)), 41, 0.01) << i;
    }
  }
}

}  // namespace
}  // namespace throng::test
