// Faults that the soak has found, each in its smallest form.
#include <gtest/gtest.h>

#include "tests/soak/worlds.h"

namespace throng::soak {
namespace {

// A platform 10 m square, in twin worlds.
class Platform : public testing::Test {
 protected:
  Platform() {
    const Vec3d low{-500, -500, -50};
    const Vec3d high{500, 500, 0};
    throng_body_def body = throng_default_body_def();
    worlds_.call(throng_add_box, &low.x, &high.x, &body.shape);
    worlds_.call(throng_add_body, &body, nullptr);
  }

  throng_profile add(const throng_profile_def& def) {
    throng_profile profile{};
    worlds_.call(throng_add_profile, &def, &profile);
    return profile;
  }

  throng_character spawn(throng_profile profile, const Vec3d& feet) {
    throng_character character{};
    worlds_.call(throng_add_characters, profile, source(&feet.x, 0), std::size_t{1}, &character);
    return character;
  }

  void step() {
    worlds_.call(throng_step, 1.0 / 60);
    worlds_.compare_twins();
  }

  Sighting look_at(throng_character character) { return worlds_.look_at({&character, 1})[0]; }

  Worlds worlds_{throng_default_world_def(), true};
};

TEST_F(Platform, ANewcomerInheritsNothingThatKernelsLeftInItsLane) {
  throng_profile_def def = throng_default_profile_def();
  def.force_max_accel = true;
  const throng_profile eager = add(def);
  spawn(eager, {0, 0, 2});
  step();
  spawn(eager, {0, 200, 2});
  EXPECT_NO_THROW(worlds_.compare_twins());
}

TEST_F(Platform, AnAvoiderThatChangesProfileStopsKeepingOffLedges) {
  throng_profile_def def = throng_default_profile_def();
  const throng_profile heedless = add(def);
  def.avoidance = true;
  const throng_profile avoider = add(def);
  const throng_character walker = spawn(avoider, {-150, 0, 2});
  const throng_character other = spawn(avoider, {150, 0, 2});
  for (int tick = 0; tick < 10; ++tick) {
    worlds_.set(THRONG_MOVE_INPUT, walker, {1, 0, 0});
    worlds_.set(THRONG_MOVE_INPUT, other, {-1, 0, 0});
    step();
  }
  ASSERT_LT(look_at(walker).feet.y, 0);
  worlds_.set(THRONG_PROFILE, walker, heedless.number);
  for (int tick = 0; tick < 120; ++tick) {
    worlds_.set(THRONG_MOVE_INPUT, walker, {0, -1, 0});
    step();
  }
  EXPECT_LT(look_at(walker).feet.z, -100);
}

// Each face slopes at 59 degrees, and the line where they meet at 30.
TEST_F(Platform, AWalkerClimbsBackUpATroughThatItCameDown) {
  const Vec3d top{400, 0, 230};
  const std::array<Vec3d, 6> corners{{{}, top, {-470, 171, 0}, {}, top, {-470, -171, 0}}};
  throng_mesh_def mesh = throng_default_mesh_def();
  mesh.vertices = source(&corners[0].x, sizeof(Vec3d));
  mesh.vertex_count = corners.size();
  mesh.triangle_count = 2;
  throng_body_def body = throng_default_body_def();
  worlds_.call(throng_add_mesh, &mesh, &body.shape);
  worlds_.call(throng_add_body, &body, nullptr);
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

}  // namespace
}  // namespace throng::soak
