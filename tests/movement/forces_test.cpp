// Impulses, forces, launches and knock-backs.
#include "tests/support/stage.h"

namespace throng::test {
namespace {

Track run(std::vector<Command> script, double seconds, double rate = 60) {
  return Solo{.script = std::move(script), .seconds = seconds, .rate = rate, .profile = profile_with()}.run();
}

TEST(WorkedExample, Number8KnocksBackAtThreeRates) {
  for (const double rate : {30, 60, 120}) {
    const Command knock{.knock_back = tools::KnockBack{{500, 0, 0}, 0.5}};
    const Track track = run({set_velocity({0, 300, 0}), knock, push({0, 1, 0}), push({}, 0.5)}, 1, rate);
    EXPECT_NEAR(track[1].velocity.x, 2000 - 4000 / rate, 0.01);
    EXPECT_TRUE(is_near(track.end_point(), {500, 0, kHover}, 0.04));
  }
}

TEST(AKnockBack, CoversItsDistanceInAnyModeAndTick) {
  for (const throng_mode mode : {THRONG_MODE_WALKING, THRONG_MODE_FALLING, THRONG_MODE_FLYING}) {
    for (const double rate : {4, 20, 60}) {
      for (const double seconds : {0.01, 0.25, 0.33}) {
        const Track track =
            Solo{.start = {0, 0, mode == THRONG_MODE_WALKING ? kHover : 2000},
                 .script = {set_mode(mode),
                            {.at = 0.25, .knock_back = tools::KnockBack{{300, 0, 0}, seconds}}},
                 .rate = rate,
                 .profile = profile_with()}
                .run();
        EXPECT_NEAR(track.end_point().x, 300, 0.04) << mode << ' ' << rate << ' ' << seconds;
        EXPECT_NEAR(track.back().velocity.x, 0, 0.01);
      }
    }
  }
}

TEST(AKnockBack, CoversItsDistanceOverALedgeAndALanding) {
  for (const double rate : {20, 60}) {
    const Track track = Solo{.level = ground() + box({-200, -200, 0}, {70, 200, 60}),
                             .start = {0, 0, 60 + kHover},
                             .script = {{.knock_back = tools::KnockBack{{600, 0, 0}, 0.8}}},
                             .rate = rate,
                             .profile = profile_with()}
                            .run();
    EXPECT_TRUE(is_near(track.end_point(), {600, 0, kHover}, 0.3)) << rate;
  }
}

TEST(Forces, AddUpAndDivideByMass) {
  Stage stage(Mesh{});
  const throng_character faller = stage.spawn({}, profile_with({{"mass", 50}, {"gravity_scale", 0}}));
  for (int twice = 0; twice < 2; ++twice) {
    stage.set(THRONG_IMPULSE, faller, Vec3d{500, 0, 0});
    stage.set(THRONG_FORCE, faller, Vec3d{0, 3000, 0});
    stage.set(THRONG_VELOCITY_CHANGE, faller, Vec3d{0, 0, 7});
  }
  stage.run(2);
  EXPECT_TRUE(is_near(stage.velocity(faller), {20, 2, 14}, 1e-4));
}

TEST(Forces, LiftAWalkerOnlyIfTheyBeatGravity) {
  EXPECT_TRUE(run({hold(THRONG_FORCE, Vec3d{0, 0, 97000})}, 1).always_walks());
  EXPECT_NEAR(run({hold(THRONG_FORCE, Vec3d{0, 0, 108000})}, 1).back().velocity.z, 100, 0.1);
}

TEST(Forces, ThatPressAWalkerDownDoNotSpeedItUp) {
  const Track track = Solo{.script = {push({0.2, 0, 0}), once(THRONG_VELOCITY_CHANGE, {0, 0, -2000}, 0.5)},
                           .profile = profile_with({{"keep_horizontal_speed", 0}})}
                          .run();
  EXPECT_LT(track.top_ground_speed(), 121);
}

TEST(Launches, AddOrReplaceEachPartAndAlwaysFall) {
  const std::array<std::pair<throng_field, Vec3d>, 4> cases{{{THRONG_LAUNCH, {110, 20, 80}},
                                                             {THRONG_LAUNCH_SET_HORIZONTAL, {10, 20, 80}},
                                                             {THRONG_LAUNCH_SET_VERTICAL, {110, 20, 30}},
                                                             {THRONG_LAUNCH_SET_BOTH, {10, 20, 30}}}};
  for (const auto& [field, velocity] : cases) {
    const Row row = run({set_velocity({100, 0, 50}), once(field, {10, 20, 30})}, kTick).back();
    EXPECT_TRUE(is_near(row.velocity, velocity - Vec3d{0, 0, 980 * kTick}, 1e-3));
    EXPECT_EQ(row.mode, THRONG_MODE_FALLING);
  }
}

TEST(AnOverriddenVelocity, ReplacesTheUpdateButNotGravity) {
  Solo solo{.start = {0, 0, 1000},
            .script = {hold(THRONG_OVERRIDE_VELOCITY, Vec3d{900, 0, 500}), push({0, 1, 0})}};
  EXPECT_TRUE(is_near(solo.run().back().velocity, {900, 0, -980}, 0.01));
}

TEST(ModeNone, DiscardsForcesAndStaysPut) {
  const Track track = run({set_mode(THRONG_MODE_NONE), once(THRONG_LAUNCH, {0, 0, 900}), push({1, 0, 0}),
                           push({}, 0.5), set_mode(THRONG_MODE_WALKING, 0.5)},
                          1);
  EXPECT_TRUE(track.is_still_after(0));
  EXPECT_EQ(track[29].mode, THRONG_MODE_NONE);
  EXPECT_TRUE(track.back().walking);
}

}  // namespace
}  // namespace throng::test
