// Places that a walker got into, and could not leave.
#include "tests/soak/platform.h"

namespace throng::soak {
namespace {

// Each face slopes at 59 degrees, and the line where they meet at 30.
TEST_F(Platform, AWalkerClimbsBackUpATroughThatItCameDown) {
  const Vec3d top{400, 0, 230};
  add({{{{}, top, {-470, 171, 0}}}, {{{}, top, {-470, -171, 0}}}});
  throng_profile_def def = throng_default_profile_def();
  def.radius = 10;
  def.walk_speed = 150;
  const throng_character walker = spawn(add_profile(def), {150, 0, 120});
  const auto walk = [&](double way, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      worlds_.set(THRONG_MOVE_INPUT, walker, {way, 0, 0});
      step();
      ASSERT_EQ(look_at(walker).mode, THRONG_MODE_WALKING);
    }
  };
  for (int tick = 0; tick < 30; ++tick) step();
  walk(-1, 100);
  ASSERT_LT(look_at(walker).feet.z, 3);
  walk(1, 120);
  EXPECT_GT(look_at(walker).feet.z, 80);
}

// The edge and the wall close in to 15 cm above the floor, and the capsule goes between them at 30 degrees.
TEST_F(Platform, AWalkerClimbsBackUpBetweenAWallAndASlopingEdge) {
  add(box_between({-400, 12, 0}, {400, 50, 400}));
  add({{{{-30, -7, -5}, {370, -7, 225}, {370, -7, -5}}}});
  throng_profile_def def = throng_default_profile_def();
  def.radius = 10;
  def.walk_speed = 150;
  const throng_character walker = spawn(add_profile(def), {150, 1.5, 110});
  steer(walker, {}, 30);
  steer(walker, {-1, 0, 0}, 100);
  ASSERT_LT(look_at(walker).feet.z, 3);
  steer(walker, {1, 0.1, 0}, 180);
  EXPECT_GT(look_at(walker).feet.z, 60);
}

// It hovers up against a ceiling that is lower toward the way out, though high enough for the capsule.
TEST_F(Platform, AWalkerDucksWhereItsHoverHasWedgedIt) {
  add(box_between({-400, 35, 0}, {400, 50, 400}));
  add(box_between({-400, -50, 0}, {400, -35, 400}));
  add({{{{-100, -300, 178}, {-100, 300, 178}, {300, 0, 190}}}});
  throng_profile_def def = throng_default_profile_def();
  def.floor_gap = 9;
  const throng_character walker = spawn(add_profile(def), {0, 0, 1});
  step();
  ASSERT_GT(look_at(walker).feet.z, 4);
  steer(walker, unit(Vec3d{-1, 0.2, 0}), 60);
  EXPECT_LT(look_at(walker).feet.x, -150);
  EXPECT_EQ(look_at(walker).mode, THRONG_MODE_WALKING);
}

// The two ceilings meet in a hip that sinks at 56 degrees. With its feet on the floor, it fits as far as 12
// cm.
TEST_F(Platform, AWalkerDucksAlongASteepHipThatItMeetsAskew) {
  const Vec3d apex{0, 0, 225.118};
  add({{{apex, {0, 152.132, 0}, {-118.942, 94.853, 0}}}, {{apex, {118.942, 94.853, 0}, {0, 152.132, 0}}}});
  throng_profile_def def = throng_default_profile_def();
  def.floor_gap = 8.4F;
  const throng_character walker = spawn(add_profile(def), {0, -5, 8.4});
  steer(walker, unit(Vec3d{0.05, 1, 0}), 60);
  EXPECT_GT(look_at(walker).feet.y, 11);
}

// It hangs on the rim of a step, and its hover presses it against a ceiling that sinks toward the way down.
TEST_F(Platform, AWalkerDucksUnderACeilingThatItMeetsHeadOn) {
  add(box_between({10, -400, 0}, {400, 400, 30}));
  add({{{{-100, -900, 205.2}, {-100, 900, 205.2}, {300, 0, 210.8}}}});
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0, 0, 29});
  step();
  ASSERT_EQ(look_at(walker).mode, THRONG_MODE_WALKING);
  steer(walker, {-1, 0, 0}, 30);
  EXPECT_LT(look_at(walker).feet.x, -100);
}

// The splinter's near edge is nearly upright, and the wall leaves no way round it but up.
TEST_F(Platform, AWalkerScramblesBetweenAWallAndALowSplinter) {
  add(box_between({-400, -90, 0}, {400, -34.1, 400}));
  add({{{{-52, 0.8, 12.5}, {-15.2, 31.7, 48}, {-77.7, -1.4, 35.4}}}});
  throng_profile_def def = throng_default_profile_def();
  def.half_height = 40;
  def.walkable_z = 0.4F;
  def.floor_gap = 8.4F;
  const throng_character walker = spawn(add_profile(def), {15, 0, 8.4});
  steer(walker, {-1, 0, 0}, 180);
  EXPECT_LT(look_at(walker).feet.x, -15);
}

// It comes down a ramp along a wall, and passes a spike that it may not step onto, but that its hover clears.
TEST_F(Platform, AWalkerKeepsItsHoverWhereAnEdgeHidesTheFootOfARamp) {
  add(box_between({-90, -500, 0}, {-34.1, 500, 400}));
  throng_profile_def def = throng_default_profile_def();
  def.step_height = 0;
  def.walk_speed = 60;
  const throng_profile profile = add_profile(def);
  for (int lane = 0; lane < 6; ++lane) {
    const double foot = 150.0 * lane - 400;
    const double spike = foot + 10 + 2 * lane;
    add({{{{-90, foot, 0}, {90, foot, 0}, {0, foot - 50, 24}}}});
    add({{{{20, spike, 8}, {20, spike, 0}, {60, spike, 0}}}});
    const throng_character walker = spawn(profile, {0, foot - 10, 11});
    steer(walker, {0, 1, 0}, 50);
    EXPECT_GT(look_at(walker).feet.y, spike + 5) << lane;
    worlds_.call(throng_remove_characters, &walker, std::size_t{1});
  }
}

// A slot 1 m square, between a deck at -X and three walls.
class Slot : public Platform {
 protected:
  // Walks off the deck into it, and then back for 2 s.
  Sighting after_return(double depth, bool allows_step_up, bool is_drop) {
    throng_body_def deck = throng_default_body_def();
    deck.allows_step_up = allows_step_up;
    add(box_between({-500, -400, 0}, {0, 400, depth}), deck);
    add(box_between({100, -400, 0}, {150, 400, 400}));
    add(box_between({0, 50, 0}, {100, 100, 400}));
    add(box_between({0, -100, 0}, {100, -50, 400}));
    throng_profile_def def = throng_default_profile_def();
    def.walk_speed = 150;
    const throng_character walker = spawn(add_profile(def), {-50, 0, depth + 2});
    bool fell = false;
    for (int tick = 0; tick < 90; ++tick) {
      steer(walker, {1, 0, 0}, 1);
      fell = fell || look_at(walker).mode == THRONG_MODE_FALLING;
    }
    EXPECT_LT(look_at(walker).feet.z, 3);
    EXPECT_EQ(fell, is_drop);
    steer(walker, {-1, 0, 0}, 120);
    return look_at(walker);
  }
};

TEST_F(Slot, LetsOutAWalkerThatCameDownMoreThanAStep) {
  EXPECT_LT(after_return(47, true, false).feet.x, -50);
}

TEST_F(Slot, LetsOutAWalkerThatCameDownWhatIsNoStep) {
  EXPECT_LT(after_return(30, false, false).feet.x, -50);
}

TEST_F(Slot, KeepsAWalkerThatDroppedIn) { EXPECT_LT(after_return(48, true, true).feet.z, 2.5); }

// In a square pen that it just fits, where its round bottom meets the kerb as a ramp.
class Kerbs : public Platform {
 protected:
  Vec3d end_after_pushing(float radius, float step_height, double kerb) {
    const double half = 1.05 * radius;
    for (const double side : {-1.0, 1.0}) {
      add(box_between(min(Vec3d{side * half, -900, 0}, Vec3d{side * 900, 900, kerb}),
                      max(Vec3d{side * half, -900, 0}, Vec3d{side * 900, 900, kerb})));
      add(box_between(min(Vec3d{-half, side * half, 0}, Vec3d{half, side * 900, kerb}),
                      max(Vec3d{-half, side * half, 0}, Vec3d{half, side * 900, kerb})));
    }
    throng_profile_def def = throng_default_profile_def();
    def.radius = radius;
    def.half_height = 2 * radius;
    def.step_height = step_height;
    def.walk_speed = 150;
    const throng_character walker = spawn(add_profile(def), {0, 0, 2});
    steer(walker, {1, 0, 0}, 200);
    return look_at(walker).feet;
  }
};

TEST_F(Kerbs, HoldAWalkerWithALowStep) { EXPECT_LT(end_after_pushing(34, 2, 8).z, 2.5); }
TEST_F(Kerbs, HoldAGiant) { EXPECT_LT(end_after_pushing(200, 45, 65).z, 2.5); }
TEST_F(Kerbs, LetOutAWalkerWithALowStepThatCouldHaveComeDown) {
  EXPECT_GT(end_after_pushing(34, 2, 4).x, 100);
}
TEST_F(Kerbs, LetOutAGiantThatCouldHaveComeDown) { EXPECT_GT(end_after_pushing(200, 45, 47).x, 300); }

// The tips of the splinters are 45.1 and 45.8 cm high, and two walls close the corner behind them.
TEST_F(Platform, AWalkerLeavesACornerOverSplintersJustHigherThanAStep) {
  add(box_between({44.9, -400, 0}, {90, 400, 400}));
  add({{{{-46.5, 18.4, -10}, {-46.5, 18.4, 900}, {243.9, 282.8, -10}}},
       {{{-46.5, 18.4, -10}, {-46.5, 18.4, 900}, {-174.9, 159.4, -10}}}});
  add({{{{-67.4, -97.6, 13.4}, {-68.1, -81.7, -5.3}, {-27.4, -56.3, 45.1}}},
       {{{13.2, -66.5, 45.8}, {16.2, -67.9, 42.6}, {14.7, -67, 42}}}});
  throng_profile_def def = throng_default_profile_def();
  def.radius = 44.8F;
  def.half_height = 116;
  const throng_character walker = spawn(add_profile(def), {-0.1, -1, 2});
  steer(walker, unit(Vec3d{-0.07, -1, 0}), 45);
  EXPECT_LT(look_at(walker).feet.y, -120);
}

// A lid has come down to within its skin, and the rug rises a hair toward the lid's rim.
TEST_F(Platform, AWalkerLeavesAGapThatFitsItToWithinItsSkin) {
  add({{{{-20, -60, 0.96}, {-20, 60, 0.96}, {40, 0, 1.08}}}});
  add(box_between({-50, -50, 0}, {-6.2, 50, 50}));
  add(box_between({-50, -50, 13.19}, {10, 50, 50}));
  add(box_between({-50, 8, 0}, {10, 50, 50}));
  add(box_between({-50, -50, 0}, {10, -8, 50}));
  throng_profile_def def = throng_default_profile_def();
  def.radius = def.half_height = 6;
  const throng_character walker = spawn(add_profile(def), {0, 0, 1.1});
  step();
  ASSERT_EQ(look_at(walker).mode, THRONG_MODE_WALKING);
  steer(walker, {1, 0, 0}, 40);
  EXPECT_GT(look_at(walker).feet.x, 30);
}

// The mouth is 0.07 cm clear of it on each side, which is less than its skin.
TEST_F(Platform, AWalkerLeavesASlotWhoseWallsCloseInOnItsSkin) {
  add(box_between({-90, -90, 0}, {-34.1, 400, 400}));
  add(box_between({-90, -90, 0}, {90, -34.2, 400}));
  add({{{{34.4, -40, -300}, {34.4, -40, 900}, {34.04, 40, 300}}},
       {{{34.4, -40, -300}, {34.04, 40, 300}, {34.04, 40, -300}}}});
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0.01, 0, 2});
  steer(walker, {0, 1, 0}, 90);
  EXPECT_GT(look_at(walker).feet.y, 100);
}

// The sheet is less than a step up, but above the centre of the ball.
TEST_F(Platform, AWalkerLeavesAHoleInASheetThatItsRoundTopFitsUnder) {
  for (const double side : {-1.0, 1.0}) {
    add(box_between({side * 445 - 400, -900, 43}, {side * 445 + 400, 900, 44}));
    add(box_between({-45, side * 445 - 400, 43}, {45, side * 445 + 400, 44}));
  }
  throng_profile_def def = throng_default_profile_def();
  def.half_height = def.radius;
  def.walk_speed = 150;
  const throng_character walker = spawn(add_profile(def), {0, 0, 2});
  steer(walker, {1, 0, 0}, 90);
  EXPECT_GT(look_at(walker).feet.x, 100);
}

// It hangs on a tread in a corner. Lower down, the gap between the wall and a steep shard is too narrow.
TEST_F(Platform, AWalkerBrushesPastASteepFaceThatItCameDownBeside) {
  add(box_between({34.1, -400, 0}, {90, 400, 400}));
  add(box_between({-400, 34.1, 0}, {90, 90, 400}));
  add(box_between({-340, 12.9, 0}, {15.7, 90, 70.4}));
  add(box_between({-340, -67.5, 0}, {15.7, 12.9, 52.7}));
  add({{{{-55.4, -24.1, 121.3}, {-23, -35.7, 81.5}, {-122.5, 191.3, -34.5}}}});
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0, 0, 70.3});
  steer(walker, {0, -1, 0}, 60);
  EXPECT_LT(look_at(walker).feet.y, -70);
}

TEST_F(Platform, AWalkerDoesNotScrambleUpTheTrimInACorner) {
  for (const double trim : {0.0, 3.0}) {
    const double top = trim == 0 ? 400 : 30;
    add(box_between({100 - trim, -400, 0}, {150, 400, top}));
    add(box_between({-400, 100 - trim, 0}, {400, 150, top}));
  }
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0, 10, 2});
  for (int tick = 0; tick < 90; ++tick) {
    steer(walker, {1, 1, 0}, 1);
    ASSERT_LT(look_at(walker).feet.z, 2.5);
  }
}

}  // namespace
}  // namespace throng::soak
