// Bodies that carry, push and crush.
#include "simd/angles.h"
#include "tests/support/oracle.h"
#include "tests/support/seeded.h"
#include "tests/support/stage.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

Mesh slab(double half_size = 200) { return box({-half_size, -half_size, -10}, {half_size, half_size, 0}); }

Solo riding(const tools::Body& base, double seconds, std::vector<Command> script = {}) {
  return {.level = {},
          .script = std::move(script),
          .seconds = seconds,
          .profile = profile_with(),
          .bodies = {base}};
}

TEST(Riders, KeepTheirHeightOnALiftAtAnySpeed) {
  for (const double speed : {1.0, 300.0, 20000.0}) {
    const tools::Body lift = moving(slab(), {0, 0, speed}, 0, 1);
    const Track track = riding(lift, 4).run();
    EXPECT_TRUE(track.always_walks());
    for (const Row& row : track)
      ASSERT_NEAR(row.position.z - lift.pose_at(row.time).position[2], kHover, 1e-3) << speed;
  }
}

TEST(Riders, DoNotDriftOnATurntable) {
  Solo solo = riding(moving(slab(), {}, 97), 600);
  solo.start = {150, 0, kHover};
  const Row last = solo.run().back();
  EXPECT_TRUE(is_near(last.position, turned(solo.start, direction_of(97.0 * 600)), 1e-4));
  EXPECT_NEAR(wrap_degrees(last.yaw - 97.0 * 600), 0, 1e-3);
  EXPECT_EQ(last.velocity, Vec3d{});
}

TEST(Riders, ThatKeepOffLedgesStayAboardAtTheVeryEdge) {
  for_each_seed(10, [](Dice& dice) {
    Solo solo =
        riding(moving(slab(), dice.within(300), dice.between(-50, 50)), 5, {push(flat(dice.within(1)))});
    solo.profile.leave_ledges = false;
    EXPECT_TRUE(solo.run().always_walks());
  });
}

TEST(Riders, StayOnABaseThatRocks) {
  Stage stage(Mesh{});
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  const throng_body deck = stage.add(slab(), def);
  const throng_character rider = stage.spawn({100, 50, kHover});
  for (int tick = 1; tick <= 600; ++tick) {
    const Vec3d half_turn = direction_of(10 * direction_of(3.0 * tick).y);
    const throng_pose pose{{}, {0, half_turn.y, 0, half_turn.x}};
    must(stage.move_bodies({&deck, 1}, {&pose, 1}));
    stage.run(1);
    ASSERT_EQ(stage.mode(rider), THRONG_MODE_WALKING);
  }
  EXPECT_TRUE(is_near(stage.position(rider), {100, 50, kHover}, 0.01));
  EXPECT_EQ(stage.vector(THRONG_FLOOR_BODY, rider).x, deck.index);
}

// The same script on a base at rest and in motion gives the same track, as seen from the base.
testing::AssertionResult is_as_at_rest(const Mesh& base, const Vec3d& velocity,
                                       const std::vector<Command>& script, double slack,
                                       const throng_profile_def& profile = profile_with()) {
  Solo solo = riding(moving(base, {}), 2, script);
  solo.profile = profile;
  const Track at_rest = solo.run();
  solo.bodies[0].velocity = velocity;
  const Track in_motion = solo.run();
  for (std::size_t i = 0; i < at_rest.size(); ++i) {
    testing::AssertionResult near =
        is_near(in_motion[i].position - velocity * in_motion[i].time, at_rest[i].position, slack);
    if (!near) return near << " in tick " << i;
  }
  return testing::AssertionSuccess();
}

TEST(Riders, JumpAsHighAboveALiftAsAboveTheGround) {
  for (const double speed : {-300.0, 300.0, 2000.0}) {
    EXPECT_TRUE(is_as_at_rest(slab(), {0, 0, speed}, {jump(true, 0.5)}, 2.5)) << speed;
    EXPECT_TRUE(
        is_as_at_rest(slab(), {0, 0, speed}, {jump(true, 0.5)}, 2.5, profile_with({{"jump_hold", 0.2}})))
        << speed;
  }
}

TEST(Riders, MeetTheWallsAndRoofOfAVehicleAtTheirOwnSpeed) {
  const Mesh cabin = box({-300, -300, 0}, {300, 300, 220});
  for (const Vec3d& velocity : {Vec3d{1000, 0, 0}, Vec3d{-1000, 0, 0}, Vec3d{0, 0, 600}, Vec3d{0, 0, -600}}) {
    EXPECT_TRUE(is_as_at_rest(cabin, velocity, {push({1, 0, 0}), jump(true, 0.4), push({}, 0.6)},
                              length(velocity) * kTick + 3))
        << velocity.x << velocity.z;
  }
}

TEST(Riders, AreKnockedBackAcrossTheDeckAndKeepItsSpeedHoweverTheyLeave) {
  EXPECT_TRUE(is_as_at_rest(slab(2000), {0, 500, 0},
                            {{.at = 0.2, .knock_back = tools::KnockBack{{270, 0, 130}, 0.5}}}, 10));
  EXPECT_NEAR(riding(moving(slab(), {500, 0, 0}), 0.5 + kTick, {set_mode(THRONG_MODE_FLYING, 0.5)})
                  .run()
                  .back()
                  .velocity.x,
              500, 0.01);
}

TEST(Riders, LandWhereTheyJumpedOnATrain) {
  const Track track = riding(moving(slab(), {1000, 0, 0}), 3, {jump(true, 0.5)}).run();
  EXPECT_NEAR(track[40].velocity.x, 1000, 0.01);
  EXPECT_TRUE(is_near(track.end_point(), {3000, 0, kHover}, 17));
  EXPECT_EQ(track.back().velocity, Vec3d{});
}

TEST(Riders, LeaveATurntableAlongItsTangent) {
  Solo solo = riding(moving(slab(), {}, 90), 1.1, {jump(true, 1 - kTick)});
  solo.start = {100, 0, kHover};
  EXPECT_TRUE(is_near(flat(solo.run().back().velocity), {-100 * kPi / 2, 0, 0}, 0.01));
}

TEST(Riders, AreScrapedOffByAWallAndLeftOnTheGroundByALift) {
  Solo scraped = riding(moving(slab(), {200, 0, 0}), 3);
  scraped.level = placed(wall({100, -500, 0}, {100, 500, 0}, 900), 0, {0, 0, -500});
  const Track track = scraped.run();
  EXPECT_TRUE(is_between(track.end_point().x, 65, 270));
  EXPECT_FALSE(track.back().walking);

  Solo lowered = riding(moving(placed(slab(), 0, {0, 0, 100}), {0, 0, -200}), 2);
  lowered.level = ground();
  lowered.start.z += 100;
  EXPECT_TRUE(lowered.run().always_walks());
  EXPECT_NEAR(lowered.run().end_point().z, kHover, 0.26);
}

TEST(MovingBodies, LiftWhoeverTheyRiseUnder) {
  const Track track =
      Solo{.seconds = 1, .bodies = {moving(placed(slab(), 0, {0, 0, -50}), {0, 0, 5000})}}.run();
  EXPECT_TRUE(track.always_walks());
  EXPECT_NEAR(track.end_point().z, 4950 + kHover, 0.01);
}

TEST(MovingBodies, PushAnIdleCharacterHoweverThinAndFast) {
  for (const double speed : {2.0, 200.0, 9000.0}) {
    const Track track = Solo{.level = ground(20000),
                             .seconds = 2,
                             .bodies = {moving(wall({-35, -300, 0}, {-35, 300, 0}), {speed, 0, 0})}}
                            .run();
    EXPECT_TRUE(is_near(track.end_point(), {2 * speed - 35 + kRadius, 0, kHover}, 0.2)) << speed;
    EXPECT_TRUE(track.always_walks());
  }
}

TEST(MovingBodies, PushACharacterUpAKerbAndAlongASlantedWall) {
  const tools::Body plough = moving(wall({-50, -2000, 0}, {-50, 2000, 0}), {200, 0, 0});
  const Track kerb =
      Solo{.level = ground() + box({100, -500, 0}, {900, 500, 30}), .seconds = 2, .bodies = {plough}}.run();
  EXPECT_TRUE(is_near(kerb.end_point(), {384.1, 0, 30 + kHover}, 0.3));
  const Track slant =
      Solo{.level = ground() + wall({0, -200, 0}, {1000, 800, 0}), .seconds = 3, .bodies = {plough}}.run();
  EXPECT_TRUE(is_near(slant.end_point(), {584.1, 384.1 + 34.1 * sqrt(2.0), kHover}, 0.3));
  EXPECT_TRUE(slant.events_of(THRONG_EVENT_CRUSHED).empty());
}

TEST(MovingBodies, CrushOnceAndNeverThroughTheLevel) {
  const Track track = Solo{.level = ground() + wall({200, -900, 0}, {200, 900, 0}),
                           .script = {go({-100, 0, 0}, 4)},
                           .seconds = 5,
                           .bodies = {moving(box({-2000, -300, 1}, {-100, 300, 300}), {200, 0, 0}, 0, 2)}}
                          .run();
  for (const Row& row : track)
    ASSERT_TRUE(row.position.x < 166.01 && row.position.z > 0 && row.position.z < 3);
  ASSERT_EQ(track.events_of(THRONG_EVENT_CRUSHED).size(), 1U);
  EXPECT_EQ(track.events_of(THRONG_EVENT_CRUSHED)[0].normal[0], 1);
  EXPECT_LT(track.end_point().x, 140);
}

TEST(MovingBodies, GiveBackARiderThatTheyPinnedToACeiling) {
  Solo solo = riding(moving(slab(), {0, 0, 100}, 0, 1.5), 3);
  solo.level = box({-500, -500, 300}, {500, 500, 310});
  const Track track = solo.run();
  EXPECT_EQ(track.events_of(THRONG_EVENT_CRUSHED).size(), 1U);
  EXPECT_LT(track.highest(), 300 - 2 * kHalfHeight);
  EXPECT_TRUE(is_near(track.end_point(), {0, 0, kHover}, 0.3));
}

TEST(TheCrushed, StillFallAreCarriedAndArePushedOutOfTheLevel) {
  const tools::Body press = moving(box({-900, -900, 200}, {900, 900, 600}), {0, 0, -60});
  EXPECT_LT((Solo{.level = slab(100), .script = {go({200, 0, 0}, 1)}, .seconds = 3, .bodies = {press}}
                 .run()
                 .end_point()
                 .z),
            -100);

  Solo carried = riding(moving(slab(100), {300, 0, 0}), 2);
  carried.bodies.push_back(press);
  carried.bodies[1].velocity.x = 300;
  EXPECT_NEAR(carried.run().end_point().x, 600, 0.1);
  EXPECT_EQ(carried.run().events_of(THRONG_EVENT_CRUSHED).size(), 1U);

  tools::Body late = body_of(box({10, -300, 0}, {300, 300, 300}));
  late.from = 1.5;
  EXPECT_NEAR((Solo{.seconds = 2, .bodies = {press, late}}.run().end_point().x), 10 - kRadius, 0.2);
}

TEST(TheCrushed, AreFreedOnceASheetHasGoneBy) {
  tools::Scenario scenario =
      Solo{.level = ground() + wall({200, -2000, 0}, {200, 2000, 0}) + wall({-2000, 100, 0}, {2000, 100, 0}),
           .bodies = {moving(wall({-1100, 900, 0}, {700, -900, 0}), {200, 0, 0})}}
          .scenario();
  tools::Simulation simulation(scenario, one_thread());
  double crushed_ticks = 0;
  for (; simulation.time() < 4; simulation.tick()) crushed_ticks += simulation.numbers(THRONG_CRUSHED)[0];
  EXPECT_TRUE(is_between(crushed_ticks, 1, 40));
}

TEST(MovingBodies, NeverForceAnyoneIntoTheLevelOrIntoThemselvesUnreported) {
  for_each_seed(40, [](Dice& dice) {
    Mesh room = box({-400, -400, 0}, {400, 400, 400});
    for (int i = 0; i < 4; ++i)
      room.add(placed(box({}, {dice.between(5, 150), 40, dice.between(10, 300)}), dice.between(0, 360),
                      flat(dice.within(350))));
    tools::Scenario scenario = tools::wandering_crowd(body_of(room), 12);
    scenario.tick_rate = dice.one_of({15, 60, 144});
    scenario.groups[0].spawn_box = {{-400, -400, -1}, {400, 400, 1}};
    scenario.groups[0].script = {jump(true, 0.5), crouch(dice.chance(0.3), 0.7)};
    for (int i = 0; i < 3; ++i) {
      const Mesh block =
          box({-dice.between(20, 200), -dice.between(1, 90), 0}, {100, 20, dice.between(5, 250)});
      scenario.level.push_back(
          moving(block, dice.within(dice.spread(50, 1500)), dice.between(-90, 90), dice.between(0.3, 1)));
      scenario.level.back().position = dice.within(300);
    }
    tools::Simulation simulation(scenario, one_thread());
    while (simulation.time() < 2) {
      simulation.tick();
      Mesh bodies;
      for (std::size_t i = 1; i < scenario.level.size(); ++i) {
        const tools::Body& body = scenario.level[i];
        bodies.add(placed(body.shape->mesh, body.yaw_rate * simulation.time(),
                          vector_of(body.pose_at(simulation.time()).position)));
      }
      const std::vector<Vec3d>& now = simulation.poses().positions;
      for (std::size_t id = 0; id < now.size(); ++id) {
        const double half_height = simulation.numbers(THRONG_HALF_HEIGHT)[id];
        const oracle::Capsule capsule{now[id] + Vec3d{0, 0, half_height}, kRadius, half_height};
        ASSERT_GT(oracle::clearance(capsule, room, 0), -0.1) << id << " at " << simulation.time();
        ASSERT_LT(largest_of(magnitudes(now[id])), 400);
        ASSERT_EQ(simulation.numbers(THRONG_STUCK)[id], 0) << id << " at " << simulation.time();
        if (simulation.numbers(THRONG_CRUSHED)[id] == 0) {
          ASSERT_GT(oracle::clearance(capsule, bodies, 0), -0.1) << id << " at " << simulation.time();
        }
      }
    }
  });
}

}  // namespace
}  // namespace throng::test
