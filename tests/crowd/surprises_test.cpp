// Moves that a character's speed at the start of a tick gives no sign of.
#include "tests/crowd/gathering.h"

namespace throng::test {
namespace {

constexpr double kDeepestAllowed = 0.1;  // cm

throng_body add_moving(Stage& stage, const Mesh& mesh) {
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  return stage.add(mesh, def);
}

void turn_to(Stage& stage, throng_body body, double degrees) {
  const Vec3d half_turn = direction_of(degrees / 2);
  const throng_pose pose{{}, {0, 0, half_turn.y, half_turn.x}};
  must(stage.move_bodies({&body, 1}, {&pose, 1}));
}

TEST(ASlowWalker, WhoEntersWaterAndSwimsFastStopsAtSomeoneBeyondItsReach) {
  Gathering pair;
  must(pair.add_volume(volume({10, -500, -100}, {300, 500, 400})));
  const throng_character swimmer =
      pair.join({}, {1, 0, 0}, solid({{"walk_speed", 50}, {"swim_speed", 1000}, {"max_slices", 100}}));
  pair.join({400, 0, 0}, {});
  EXPECT_GT(pair.press(1, 1.0), -kDeepestAllowed);
  EXPECT_TRUE(is_between(pair.position(swimmer).x, 150, 400 - 2 * kRadius));
}

TEST(ASlowWalker, WhoIsBlownAlongOnceOffTheGroundStopsAtSomeoneBeyondItsReach) {
  Gathering pair(ground() + box({-500, -500, 0}, {0, 500, 60}));
  const throng_character blown =
      pair.join({0, 0, 60}, {1, 0, 0}, solid({{"walk_speed", 50}, {"gravity_x", 8000}, {"max_slices", 100}}));
  pair.join({300, 0, 0}, {});
  EXPECT_GT(pair.press(1, 1.5), -kDeepestAllowed);
  EXPECT_TRUE(is_between(pair.position(blown).x, 100, 300 - 2 * kRadius));
}

TEST(ASlowWalker, WhoStepsOntoAFastBeltStopsAtSomeoneBeyondItsReach) {
  Gathering pair(box({-500, -500, -10}, {0, 500, 0}));
  throng_body_def belt = throng_default_body_def();
  belt.surface_velocity[0] = 1000;
  pair.add(box({0, -500, -10}, {2000, 500, 0}), belt);
  const throng_character carried = pair.join({-5, 0, 0}, {1, 0, 0}, solid({{"walk_speed", 50}}));
  pair.set(THRONG_MODE, pair.join({400, 0, 0}, {}), double{THRONG_MODE_NONE});
  EXPECT_GT(pair.press(1, 1.0), -kDeepestAllowed);
  EXPECT_TRUE(is_between(pair.position(carried).x, 100, 400 - 2 * kRadius));
}

TEST(ANavWalker, IsNotPutIntoAnotherWhenTheMeshChangesUnderIt) {
  Gathering pair(ground(1000));
  const throng_character walker = pair.join({}, {});
  pair.join({70, 0, 0}, {});
  pair.set(THRONG_MODE, walker, double{THRONG_MODE_NAV_WALKING});
  pair.run(10);
  pair.add(box({-300, -300, 0}, {-10, 300, 300}));
  EXPECT_GT(pair.press(5), -kDeepestAllowed);
  pair.inputs[1] = {1, 0, 0};
  pair.press(30);
  EXPECT_GT(pair.position(walker).x, 20);
}

// The runner begins too far below to look out for it.
TEST(ANavWalker, ComesDownToTheMeshWithoutLandingOnOneWhoRunsBeneath) {
  Gathering pair(ground(1000));
  const throng_character upper = pair.join({0, 0, 60}, {}, solid({{"step_height", 10}}));
  pair.join({-34, 0, 0}, {1, 0, 0}, solid({{"radius", 7}, {"half_height", 7}, {"max_accel", 1e6}}));
  pair.set(THRONG_MODE, upper, double{THRONG_MODE_NAV_WALKING});
  EXPECT_GT(pair.press(1), -kDeepestAllowed);
  pair.press(30);
  EXPECT_EQ(pair.mode(upper), THRONG_MODE_NAV_WALKING);
  EXPECT_NEAR(pair.position(upper).z, 0, 5);
}

TEST(ANavWalker, ComesDownToTheMeshByStepsWhoeverHasJustLeft) {
  for (const double others_speed : {100.0, 2000.0}) {
    Gathering pair(ground(1000));
    const throng_character upper = pair.join({100, 100, 0}, {}, solid({{"step_height", 10}}));
    const throng_character other = pair.join({-800, -800, 0}, {}, solid({{"walk_speed", others_speed}}));
    pair.set(THRONG_MODE, upper, double{THRONG_MODE_NAV_WALKING});
    pair.run(2);
    pair.set(THRONG_POSITION, upper, Vec3d{100, 100, 40});
    must(pair.remove_characters({&other, 1}));
    pair.run(1);
    EXPECT_EQ(pair.position(upper).z, 40 - kRadius / 2) << others_speed;
  }
}

TEST(ANavWalker, HasAFloorIfItStepsOffALedgeInItsFirstTick) {
  Gathering alone(ground(1000) + box({-700, -300, 0}, {0, 300, 120}));
  const throng_character walker = alone.join({-200, 0, 120}, {}, solid({{"max_drop", 150}}));
  alone.set(THRONG_DESTINATION, walker, Vec3d{600, 0, 0});
  for (int tick = 0; tick < 200 && alone.number(THRONG_TRAVEL, walker) != double{THRONG_TRAVEL_DROP}; ++tick)
    alone.run(1);
  ASSERT_EQ(alone.mode(walker), THRONG_MODE_WALKING);
  alone.set(THRONG_MODE, walker, double{THRONG_MODE_NAV_WALKING});
  alone.run(1);
  ASSERT_EQ(alone.mode(walker), THRONG_MODE_WALKING);
  EXPECT_NEAR(alone.position(walker).z, 120, 5);
  EXPECT_GT(alone.vector(THRONG_FLOOR_NORMAL, walker).z, 0);
}

TEST(ARagdoll, LeavesTheCrowdAndComesBackOnlyInATickOfItsOwn) {
  Gathering pair;
  const throng_character runner = pair.join({-80, 0, 0}, {});
  const throng_character limp = pair.join({}, {}, solid({{"locomotion", 1}}));
  const auto run_alone = [&](double way) {
    for (int tick = 0; tick < 40; ++tick) {
      pair.set(THRONG_MOVE_INPUT, runner, Vec3d{way, 0, 0});
      must(pair.step(kTick, {&runner, 1}));
    }
    return pair.position(runner).x;
  };
  pair.run(1);
  pair.set(THRONG_RAGDOLL, limp, 1.0);
  EXPECT_LT(run_alone(1), 0);
  pair.run(1);
  EXPECT_GT(run_alone(1), 2 * kRadius);
  pair.set(THRONG_RAGDOLL, limp, 0.0);
  pair.set(THRONG_POSITION, runner, Vec3d{80, 0, kHover});
  EXPECT_LT(run_alone(-1), -2 * kRadius);
  pair.run(1);
  pair.set(THRONG_POSITION, runner, Vec3d{-80, 0, kHover});
  EXPECT_LT(run_alone(1), 0);
}

// So far out, a float's box is metres too large.
TEST(ABodyThatTurnsFast, PushesNobodyWhomNoPartOfItComesNear) {
  const Vec3d far{9e8, 9e8, 0};
  Stage stage(Mesh{});
  throng_body_def def = throng_default_body_def();
  assign(def.pose.position, far);
  stage.add(ground(), def);
  def.moving = true;
  const throng_body pillar = stage.add(box({-100, -100, 0}, {100, 100, 300}), def);
  const throng_character bystander = stage.spawn(far + Vec3d{600, 0, kHover});
  stage.run(1);
  const Vec3d before = stage.position(bystander);
  const throng_pose pose{{far.x, far.y, 0}, {0, 0, std::sin(1.5), std::cos(1.5)}};
  must(stage.move_bodies({&pillar, 1}, {&pose, 1}));
  stage.run(1, 1.0);
  EXPECT_EQ(stage.position(bystander), before);
}

TEST(ARider, WhoseBaseIsPutElsewhereIsNoLongerCarried) {
  for (const double away : {50.0, 500.0}) {
    Stage stage;
    const throng_body deck = add_moving(stage, box({-200, -200, 0}, {200, 200, 10}));
    const throng_character rider = stage.spawn({0, 0, 10 + kHover});
    stage.run(2);
    must(stage.place_body(deck, {{away, 0, 0}, {0, 0, 0, 1}}));
    const throng_pose onward{{away, 5, 0}, {0, 0, 0, 1}};
    must(stage.move_bodies({&deck, 1}, {&onward, 1}));
    stage.run(1);
    EXPECT_EQ(stage.position(rider).y, away < 200 ? 5 : 0) << away;
  }
}

TEST(ARider, WhomTheHostMovesOffItsBaseIsNoLongerCarried) {
  for (const double away : {50.0, 250.0}) {
    Stage stage;
    const throng_body deck = add_moving(stage, box({-200, -200, 0}, {200, 200, 10}));
    const throng_character rider = stage.spawn({0, 0, 10 + kHover});
    stage.run(2);
    must(stage.move_characters({&rider, 1}, for_all(Vec3d{away, 0, 0}), true));
    turn_to(stage, deck, 10);
    stage.run(1);
    EXPECT_EQ(stage.position(rider).y > 1, away < 200) << away;
  }
}

}  // namespace
}  // namespace throng::test
