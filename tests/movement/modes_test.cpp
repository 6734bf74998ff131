// Flying, swimming, volumes, crouching and moves by the host.
#include "tests/support/stage.h"

namespace throng::test {
namespace {

Solo in_pool(const Vec3d& start, std::vector<Command> script, double seconds,
             const throng_profile_def& profile = profile_with()) {
  return {.level = box({-900, -900, -950}, {900, 900, -900}),
          .start = start,
          .script = std::move(script),
          .seconds = seconds,
          .profile = profile,
          .volumes = {volume({-900, -900, -900}, {900, 900, 0})}};
}

Track from_600(throng_mode mode, const throng_profile_def& profile) {
  return Solo{.script = {set_mode(mode), set_velocity({600, 0, 0})}, .profile = profile}.run();
}

TEST(WorkedExample, Number12CoastsForASecond) {
  const throng_profile_def profile = profile_with({{"brake_walk", 0}, {"ground_friction", 0.15}});
  EXPECT_NEAR(from_600(THRONG_MODE_FLYING, profile).back().velocity.x, 382.217314, 0.04);
  EXPECT_NEAR(from_600(THRONG_MODE_WALKING, profile).back().velocity.x, 444.156575, 0.04);
}

TEST(WorkedExample, Number13StopsAlikeWalkingAndFlying) {
  for (const throng_mode mode : {THRONG_MODE_WALKING, THRONG_MODE_FLYING}) {
    const Track track =
        from_600(mode, profile_with({{"ground_friction", 0}, {"fluid_friction", 0}, {"brake_fly", 2048}}));
    EXPECT_GT(track[17].velocity.x, 0);
    EXPECT_EQ(track[18].velocity.x, 0);
    EXPECT_NEAR(track.end_point().x, 82.96, 0.01);
  }
}

TEST(Flying, EqualsWalkingWithNoDragAndTwiceTheFriction) {
  const throng_profile_def profile =
      profile_with({{"fluid_drag", 0}, {"fluid_friction", 16}, {"brake_fly", 2048}});
  EXPECT_EQ(from_600(THRONG_MODE_FLYING, profile).end_point(),
            from_600(THRONG_MODE_WALKING, profile).end_point());
}

TEST(Flying, SteersInThreeDimensionsSlidesAndStepsUp) {
  const auto fly = [](const Mesh& level, const Vec3d& velocity) {
    return Solo{.level = level, .start = {0, 0, 100}, .script = {set_mode(THRONG_MODE_FLYING), go(velocity)}}
        .run();
  };
  EXPECT_TRUE(is_between(fly(ground(), {0, 0, 300}).end_point().z, 395, 400));
  const Track slid = fly(wall({100, -900, 0}, {100, 900, 0}), {300, 300, 0});
  EXPECT_TRUE(is_near(slid.back().velocity, {0, 300, 0}, 1));
  const Track stepped = fly(box({100, -900, 0}, {900, 900, 140}), {300, 0, 0});
  EXPECT_TRUE(is_near(stepped.end_point(), {300, 0, 140 + kHover}, 1));
  EXPECT_LT(fly(box({100, -900, 0}, {900, 900, 150}), {300, 0, 0}).end_point().x, 66);
}

TEST(Swimming, BeginsWhenTheCentreIsUnderAndSaysSo) {
  const Track track = in_pool({0, 0, 20}, {}, 1.2).run();
  for (const Row& row : track)
    EXPECT_EQ(row.mode, row.position.z + kHalfHeight <= 0 ? THRONG_MODE_SWIMMING : THRONG_MODE_FALLING);
  ASSERT_EQ(track.events.size(), 2U);
  EXPECT_EQ(track.events[0].kind, THRONG_EVENT_VOLUME_ENTERED);
  EXPECT_EQ(track.events[1].mode, THRONG_MODE_SWIMMING);
  EXPECT_EQ(track.events[1].previous_mode, THRONG_MODE_FALLING);
}

TEST(Swimming, FloatsAtTheDepthThatBuoyancyGives) {
  EXPECT_NEAR(in_pool({0, 0, -140}, {}, 60, profile_with({{"buoyancy", 1.5}})).run().end_point().z,
              -176 * 2.0 / 3, 0.1);
}

TEST(Swimming, HopsOutOntoABank) {
  Solo solo = in_pool({0, 0, -150}, {push({1, 0, 1})}, 3, profile_with({{"air_control", 1}}));
  solo.level.add(box({100, -900, -900}, {3000, 900, -10}));
  EXPECT_TRUE(solo.run().back().walking);
  solo.profile.water_exit_speed = 0;
  EXPECT_LT(solo.run().end_point().x, 100);
}

TEST(Volumes, GoByPriorityAndMayBeTurnedChangedAndRemoved) {
  Stage stage(Mesh{});
  throng_volume_def slow = volume({-500, -10, -1e5}, {500, 10, 1e5}, false);
  slow.yaw = 90;
  slow.terminal_speed = 50;
  slow.priority = 1;
  throng_volume_def upward = volume({-1e3, -1e3, -1e5}, {1e3, 1e3, 1e5}, false);
  upward.sets_gravity = true;
  upward.gravity_z = 60;
  throng_volume handle{};
  must(stage.add_volume(slow, &handle));
  must(stage.add_volume(upward));
  const throng_character faller = stage.spawn({0, 400, 0});
  stage.run(60);
  EXPECT_EQ(stage.velocity(faller).z, -50);
  slow.terminal_speed = 20;
  must(stage.change_volume(handle, slow));
  stage.run(1);
  EXPECT_EQ(stage.velocity(faller).z, -20);
  EXPECT_TRUE(stage.events().empty());
  must(stage.remove_volume(handle));
  stage.run(1);
  EXPECT_NEAR(stage.velocity(faller).z, -19, 1e-4);
  ASSERT_EQ(stage.events().size(), 2U);
  EXPECT_EQ(stage.events()[0].kind, THRONG_EVENT_VOLUME_LEFT);
  EXPECT_EQ(stage.events()[0].volume.index, handle.index);
}

std::vector<int> volume_events(const Track& track) {
  std::vector<int> kinds;
  for (const throng_event& event : track.events) {
    if (event.kind == THRONG_EVENT_VOLUME_ENTERED || event.kind == THRONG_EVENT_VOLUME_LEFT)
      kinds.push_back(event.kind);
  }
  return kinds;
}

const std::vector<int> kInAndOut{THRONG_EVENT_VOLUME_ENTERED, THRONG_EVENT_VOLUME_LEFT};

TEST(AThinVolume, OfWaterIsSwumThroughByEveryFaller) {
  for (const double slices : {1, 8}) {
    for (const double depth : {0.1, 20.0}) {
      for (const double height : {3000, 3008, 3016, 3024}) {
        const Track track = Solo{.start = {0, 0, height},
                                 .seconds = 2.3,
                                 .profile = profile_with({{"max_slices", slices}}),
                                 .volumes = {volume({-500, -500, 1000}, {500, 500, 1000 + depth})}}
                                .run();
        EXPECT_EQ(volume_events(track), kInAndOut) << slices << ' ' << depth << ' ' << height;
        EXPECT_EQ(std::ranges::count_if(track.events,
                                        [](const throng_event& event) {
                                          return event.kind == THRONG_EVENT_MODE_CHANGED &&
                                                 event.mode == THRONG_MODE_SWIMMING;
                                        }),
                  1);
      }
    }
  }
}

TEST(AThinVolume, SlowsEveryFallerToItsTerminalSpeed) {
  throng_volume_def net = volume({-500, -500, 1000}, {500, 500, 1020}, false);
  net.terminal_speed = 1;
  for (const double height : {3000, 3020, 3040, 3060}) {
    const Track track = Solo{.start = {0, 0, height}, .seconds = 3, .rate = 20, .volumes = {net}}.run();
    // It falls anew from the net, which it met after about 2.05 s.
    EXPECT_NEAR(track.back().velocity.z, -980 * 0.9, 50) << height;
  }
}

TEST(AThinVolume, IsNoticedByOneWhoWalksOrIsCarriedThrough) {
  throng_volume_def sheet = volume({-1, -500, -50}, {1, 500, 300}, false);
  sheet.position[0] = 333;
  sheet.yaw = 30;
  Solo solo{.script = {go({600, 0, 0})}, .rate = 10, .volumes = {sheet}};
  EXPECT_EQ(volume_events(solo.run()), kInAndOut);
  solo.level = {};
  solo.script = {};
  solo.bodies = {moving(box({-200, -200, -10}, {200, 200, 0}), {1000, 0, 0})};
  EXPECT_EQ(volume_events(solo.run()), kInAndOut);
}

TEST(Crouching, LastsUntilThereIsRoomAndForbidsJumping) {
  const Track track = Solo{.level = ground() + box({100, -300, 100}, {500, 300, 300}),
                           .script = {crouch(true), push({1, 0, 0}), jump(true, 0.1), crouch(false, 1)},
                           .seconds = 3,
                           .profile = profile_with()}
                          .run();
  EXPECT_TRUE(track.always_walks());
  EXPECT_EQ(track[80].half_height, 40);
  EXPECT_NEAR(track[80].velocity.x, 300, 0.01);
  EXPECT_EQ(track.back().half_height, 88);
  EXPECT_NEAR(track.highest(), kHover, 1e-3);
}

TEST(Crouching, KeepsTheCentreInTheAirAndEndsInFlight) {
  const Track track = Solo{.start = {0, 0, 500},
                           .script = {crouch(true), set_mode(THRONG_MODE_FLYING, 0.5)},
                           .profile = profile_with({{"gravity_scale", 0}})}
                          .run();
  EXPECT_EQ(track[10].position.z, 548);
  EXPECT_EQ(track.end_point().z, 500);
  EXPECT_EQ(track.back().half_height, 88);
}

TEST(CustomMode, MovesOnlyAsTheHostSweepsIt) {
  Stage stage(wall({100, -900, 0}, {100, 900, 0}));
  const std::array pair{stage.spawn({0, 0, 100}), stage.spawn({0, 0, 100})};
  must(stage.write(THRONG_MODE, pair, for_all(double{THRONG_MODE_CUSTOM})));
  stage.steer(pair[0], {0, 0, 1}, 10);
  EXPECT_EQ(stage.position(pair[0]), (Vec3d{0, 0, 100}));
  EXPECT_EQ(stage.vector(THRONG_ACCELERATION, pair[0]).z, 2048);

  throng_hit hit{};
  must(stage.move_characters({pair.data(), 1}, for_all(Vec3d{200, 200, 0}), false, {&hit, 1}));
  must(stage.move_characters({&pair[1], 1}, for_all(Vec3d{200, 200, 0}), true));
  EXPECT_TRUE(is_near(stage.position(pair[0]), {65.9, 65.9, 100}, 0.01));
  EXPECT_TRUE(is_near(stage.position(pair[1]), {65.9, 200, 100}, 0.01));
  EXPECT_NEAR(hit.t, 65.9 / 200, 1e-4);
  EXPECT_NEAR(hit.impact_point[0], 100, 0.01);
}

TEST(AChangeOfProfile, ResizesTheCapsuleAndPushesItClear) {
  Stage stage(ground() + wall({35, -900, 0}, {35, 900, 0}));
  const throng_character character = stage.spawn();
  throng_profile_def def = throng_default_profile_def();
  must(Status::of(throng_set_preset, &def, "third_person"));
  throng_profile profile{};
  must(stage.add_profile(def, profile));
  stage.set(THRONG_PROFILE, character, static_cast<double>(profile.number));
  stage.run(1);
  EXPECT_EQ(stage.number(THRONG_HALF_HEIGHT, character), 96);
  EXPECT_NEAR(stage.position(character).x, 35 - 42, 0.2);
}

}  // namespace
}  // namespace throng::test
