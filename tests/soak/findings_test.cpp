// State that was lost or misreported.
#include <cmath>
#include <numbers>

#include "tests/soak/platform.h"

namespace throng::soak {
namespace {

TEST_F(Platform, ANewcomerInheritsNothingThatKernelsLeftInItsLane) {
  throng_profile_def def = throng_default_profile_def();
  def.force_max_accel = true;
  const throng_profile eager = add_profile(def);
  spawn(eager, {0, 0, 2});
  step();
  spawn(eager, {0, 200, 2});
  EXPECT_NO_THROW(worlds_.compare_twins());
}

TEST_F(Platform, AnAvoiderThatChangesProfileStopsKeepingOffLedges) {
  throng_profile_def def = throng_default_profile_def();
  const throng_profile heedless = add_profile(def);
  def.avoidance = true;
  const throng_profile avoider = add_profile(def);
  const throng_character walker = spawn(avoider, {-150, 0, 2});
  const throng_character other = spawn(avoider, {150, 0, 2});
  for (int tick = 0; tick < 10; ++tick) {
    worlds_.set(THRONG_MOVE_INPUT, walker, {1, 0, 0});
    worlds_.set(THRONG_MOVE_INPUT, other, {-1, 0, 0});
    step();
  }
  ASSERT_LT(look_at(walker).feet.y, 0);
  worlds_.set(THRONG_PROFILE, walker, heedless.number);
  steer(walker, {0, -1, 0}, 120);
  EXPECT_LT(look_at(walker).feet.z, -100);
}

TEST_F(Platform, OneThatALiftPinsWhileItIsInAPillarReadsAsStuck) {
  add(box_between({-400, -400, 285}, {400, 400, 300}));
  add(box_between({-20, -20, 0}, {20, 20, 400}));
  const throng_body lift =
      add_moving(box_between({-300, -300, 0}, {300, 300, 100}), {{0, 0, 0}, {0, 0, 0, 1}});
  const throng_character rider = spawn(add_profile(throng_default_profile_def()), {0, 0, 102});
  move(lift, {{0, 0, 40}, {0, 0, 0, 1}});
  step();
  ASSERT_EQ(look_at(rider).crushed, 1);
  EXPECT_EQ(look_at(rider).stuck, 1);
}

// The slope rises at 60 degrees. Once the ledge is gone, the walker leans on it, 20 cm above the deck.
TEST_F(Platform, OneThatLeansOnAFixedSlopeIsNotCarriedByTheDeckBelow) {
  add({{{{100, -400, 0}, {100, 400, 0}, {300, 0, 346}}}});
  const throng_body ledge = add(box_between({-200, -200, 0}, {200, 200, 30}));
  const throng_body deck = add_moving(box_between({-300, -300, 0}, {300, 300, 10}), {{}, {0, 0, 0, 1}});
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0, 0, 32});
  steer(walker, {1, 0, 0}, 40);
  steer(walker, {}, 10);
  worlds_.call(throng_remove_body, ledge);
  step();
  const Vec3d leaning = look_at(walker).feet;
  ASSERT_GT(leaning.z, 30);
  move(deck, {{0, 20, 0}, {0, 0, 0, 1}});
  step();
  EXPECT_EQ(look_at(walker).feet, leaning);
}

// Once its post is gone, the walker waits 35 cm over the deck for the child under it to make room.
TEST_F(Platform, OneThatWaitsToComeDownOntoADeckIsNotCarriedYet) {
  const throng_body post = add(box_between({-5, -5, 0}, {5, 5, 45}));
  const throng_body deck = add_moving(box_between({-300, -300, 0}, {300, 300, 10}), {{}, {0, 0, 0, 1}});
  throng_profile_def def = throng_default_profile_def();
  def.collide_characters = true;
  def.radius = 15;
  const throng_character walker = spawn(add_profile(def), {0, 0, 47});
  def.half_height = def.crouched_half_height = def.radius;
  spawn(add_profile(def), {22, 0, 12});
  step();
  worlds_.call(throng_remove_body, post);
  step();
  ASSERT_GT(look_at(walker).feet.z, 40);
  move(deck, {{0, 5, 0}, {0, 0, 0, 1}});
  step();
  EXPECT_NEAR(look_at(walker).feet.y, 0, 0.1);
}

// Their round ends touch 60 cm apart, so these overlap by under a millimetre.
TEST_F(Platform, OneThatGrazesARoundEndIsNotPushedFartherUnderIt) {
  throng_profile_def def = throng_default_profile_def();
  def.collide_characters = true;
  def.radius = def.crouched_half_height = 60;
  spawn(add_profile(def), {0, 0, 2});
  def.radius = def.half_height = def.crouched_half_height = 15;
  const throng_profile small = add_profile(def);
  const throng_character child = spawn(small, {59.9, 0, 2});
  const throng_character pusher = spawn(small, {75, 0, 2});
  step();
  ASSERT_GT(look_at(pusher).feet.x, 78);
  EXPECT_GT(look_at(child).feet.x, 59.8);
}

TEST_F(Platform, OneThatIsStuckStillReadsAsStuckAfterTheHostTriesToMoveIt) {
  const throng_character prisoner = spawn(add_profile(throng_default_profile_def()), {0, 0, 2});
  step();
  add(box_between({-20, -20, 0}, {20, 20, 400}));
  step();
  ASSERT_EQ(look_at(prisoner).stuck, 1);
  ASSERT_EQ(look_at(prisoner).mode, THRONG_MODE_WALKING);
  const Vec3d displacement{10, 0, 0};
  worlds_.call(throng_move_characters, &prisoner, std::size_t{1}, source(&displacement.x, 0), true, nullptr);
  EXPECT_EQ(look_at(prisoner).stuck, 1);
}

TEST_F(Platform, ACapsuleThatFootIkHasShrunkStaysSoInAnotherProfile) {
  add(box_between({-200, 0, 0}, {200, 200, 30}));
  throng_profile_def def = throng_default_profile_def();
  def.foot_ik = def.ik_resize_capsule = true;
  const throng_character straddler = spawn(add_profile(def), {0, 0, 32});
  steer(straddler, {}, 60);
  const double shrunk = look_at(straddler).half_height;
  ASSERT_LT(shrunk, def.half_height - 5);
  worlds_.set(THRONG_PROFILE, straddler, add_profile(def).number);
  EXPECT_NEAR(look_at(straddler).half_height, shrunk, 1e-4);
}

// The mesh is baked from the fixed level, so it leads through a moving wall.
TEST_F(Platform, OneThatLeavesTheNavigationMeshIsPushedOutOfWhatItOverlaps) {
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0, 0, 2});
  worlds_.set(THRONG_MODE, walker, THRONG_MODE_NAV_WALKING);
  step();
  add_moving(box_between({-100, -200, 0}, {-24, 200, 300}), {{0, 0, 0}, {0, 0, 0, 1}});
  step();
  ASSERT_EQ(look_at(walker).mode, THRONG_MODE_NAV_WALKING);
  worlds_.set(THRONG_LAUNCH, walker, {30, 0, 60});
  step();
  EXPECT_GT(look_at(walker).feet.x, -24 + 34 - kDeepestAllowed);
}

TEST_F(Platform, OneThatAFloodLiftsOffTheNavigationMeshIsPushedOutOfWhatItOverlaps) {
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0, 0, 2});
  worlds_.set(THRONG_MODE, walker, THRONG_MODE_NAV_WALKING);
  step();
  add_moving(box_between({-100, -200, 0}, {-24, 200, 300}), {{0, 0, 0}, {0, 0, 0, 1}});
  step();
  throng_volume_def flood = throng_default_volume_def();
  assign(flood.corner, Vec3d{-500, -500, 0});
  assign(flood.opposite, Vec3d{500, 500, 300});
  flood.water = true;
  worlds_.call(throng_add_volume, &flood, nullptr);
  step();
  ASSERT_EQ(look_at(walker).mode, THRONG_MODE_SWIMMING);
  EXPECT_GT(look_at(walker).feet.x, -24 + 34 - kDeepestAllowed);
}

TEST_F(Platform, OneThatTheHostTakesOffTheNavigationMeshCanJumpAtOnce) {
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0, 0, 2});
  worlds_.set(THRONG_MODE, walker, THRONG_MODE_NAV_WALKING);
  step();
  worlds_.set(THRONG_MODE, walker, THRONG_MODE_WALKING);
  worlds_.set(THRONG_JUMP, walker, 1);
  step();
  EXPECT_GT(look_at(walker).velocity.z, 100);
}

// The push takes it a hair up the slope and against the lid, so the next sweep meets that first.
TEST_F(Platform, ABodyThatGrazesACharacterStillCrushesIt) {
  add({{{{-200, -900, 0.4}, {-200, 900, 0.4}, {400, 0, 2.2}}}});
  add(box_between({40, -200, 0}, {90, 200, 300}));
  std::vector<Triangle> cage = box_between({-300, -200, 3}, {-34.2, 200, 300});
  cage.push_back({{{-34.2, -200, 179.2}, {-34.2, 200, 179.2}, {300, 0, 179.2}}});
  const throng_body ram = add_moving(cage, {{0, 0, 0}, {0, 0, 0, 1}});
  const throng_character walker = spawn(add_profile(throng_default_profile_def()), {0, 0, 3.15});
  step();
  move(ram, {{90, 0, 0}, {0, 0, 0, 1}});
  step();
  EXPECT_EQ(look_at(walker).crushed, 1);
}

// The character starts beside the box, which rolls by each angle in one step.
TEST_F(Platform, ARiderNoticesThatItsDeckWasPlacedThoughItIsCarriedAwayAtOnce) {
  const throng_body deck = add_moving(box_between({-50, -50, 0}, {50, 50, 100}), {{0, 0, 0}, {0, 0, 0, 1}});
  const throng_character rider = spawn(add_profile(throng_default_profile_def()), {0, 0, 102});
  step();
  const throng_pose raised{{0, 0, 7}, {0, 0, 0, 1}};
  worlds_.call(throng_place_body, deck, &raised);
  move(deck, {{200, 0, 7}, {0, 0, 0, 1}});
  step();
  EXPECT_NEAR(look_at(rider).feet.x, 200, 1);
  EXPECT_GT(look_at(rider).feet.z, 107);
}

TEST_F(Platform, ABodyThatTiltsFarInOneStepSwallowsNobody) {
  const throng_profile profile = add_profile(throng_default_profile_def());
  const std::vector<Triangle> box = box_between({-150, -130, -120}, {150, 130, 120});
  const throng_pose start{{0, 0, 120}, {0, 0, 0, 1}};
  for (int degrees = 10; degrees < 360; degrees += 10) {
    const throng_body body = add_moving(box, start);
    const throng_character bystander = spawn(profile, {-186, 20, 2});
    step();
    const double half_angle = degrees * std::numbers::pi / 360;
    const throng_pose end{{-140, 0, 100}, {0, std::sin(half_angle), 0, std::cos(half_angle)}};
    move(body, end);
    step();
    const Vec3d centre = magnitudes(to_local(end, look_at(bystander).centre()));
    const bool is_inside = centre.x < 150 && centre.y < 130 && centre.z < 120;
    EXPECT_TRUE(!is_inside || look_at(bystander).crushed != 0) << degrees;
    worlds_.call(throng_remove_characters, &bystander, std::size_t{1});
    worlds_.call(throng_remove_body, body);
  }
}

}  // namespace
}  // namespace throng::soak
