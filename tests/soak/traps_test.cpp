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
  const throng_character walker = spawn(add(def), {150, 0, 120});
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
  const throng_character walker = spawn(add(def), {150, 1.5, 110});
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
  const throng_character walker = spawn(add(def), {0, 0, 1});
  step();
  ASSERT_GT(look_at(walker).feet.z, 4);
  steer(walker, unit(Vec3d{-1, 0.2, 0}), 60);
  EXPECT_LT(look_at(walker).feet.x, -150);
  EXPECT_EQ(look_at(walker).mode, THRONG_MODE_WALKING);
}

}  // namespace
}  // namespace throng::soak
