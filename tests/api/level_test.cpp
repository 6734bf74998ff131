// Levels that change between steps.
#include "tests/support/stage.h"

namespace throng::test {
namespace {

throng_hit ray_down(Stage& stage, double x, double y, std::uint32_t ignored_layers = 0) {
  return stage.first_hit(tools::query_between({x, y, 900}, {x, y, -900}, 0, 0, ignored_layers));
}

TEST(Bodies, DropWhoeverStoodOnThemWhenRemovedOrPutElsewhere) {
  Stage stage(Mesh{});
  const throng_body removed = stage.add(ground(100));
  const throng_body replaced = stage.add(placed(ground(100), 0, {1000, 0, 0}));
  stage.add(placed(ground(100), 0, {2000, 0, 0}));
  const std::array trio{stage.spawn(), stage.spawn({1000, 0, kHover}), stage.spawn({2000, 0, kHover})};
  stage.run(5);
  must(stage.remove_body(removed));
  must(stage.place_body(replaced, {{0, 500, 0}, {0, 0, 0, 1}}));
  EXPECT_FALSE(ray_down(stage, 1000, 0).blocking);
  EXPECT_TRUE(ray_down(stage, 1000, 500).blocking);
  stage.run(1);
  EXPECT_EQ(stage.mode(trio[0]), THRONG_MODE_FALLING);
  EXPECT_EQ(stage.mode(trio[1]), THRONG_MODE_FALLING);
  EXPECT_EQ(stage.mode(trio[2]), THRONG_MODE_WALKING);
}

TEST(Bodies, MayBeSwappedUnderAWalkerWhoDoesNotNotice) {
  const auto walk = [](bool swaps) {
    Stage stage(Mesh{});
    const Mesh tile = divided(ground(2000), 6);
    throng_body body = stage.add(tile);
    const throng_character walker = stage.spawn();
    for (int tick = 0; tick < 120; ++tick) {
      if (swaps) {
        must(stage.remove_body(body));
        body = stage.add(tile);
      }
      stage.steer(walker, {1, 0.3, 0}, 1);
    }
    return stage.position(walker);
  };
  EXPECT_EQ(walk(true), walk(false));
}

TEST(Instances, ShareAShapeUnderAnyPoseAndScale) {
  Stage stage(Mesh{});
  throng_body_def def = throng_default_body_def();
  must(stage.add_box({0, 0, 0}, {1, 2, 3}, def.shape));
  assign(def.scale, Vec3d{-1e5, 100, 10});
  must(stage.add_body(def));
  assign(def.scale, Vec3d{100, 100, 100});
  def.pose = {{5000, 0, 0}, {sqrt(0.5), 0, 0, sqrt(0.5)}};
  def.material = 7;
  must(stage.add_body(def));
  must(stage.release_shape(def.shape));
  EXPECT_NEAR(ray_down(stage, -99000, 150).impact_point[2], 30, 1e-3);
  EXPECT_NEAR(ray_down(stage, 5050, -250).impact_point[2], 200, 1e-3);
  EXPECT_EQ(ray_down(stage, 5050, -250).material, 7U);
}

TEST(Heightfields, HaveSlopesHolesAndMaterials) {
  Stage stage(Mesh{});
  const std::array<float, 9> heights{0, 10, 20, 0, 10, 20, 0, 10, 20};
  const std::array<std::uint8_t, 4> holes{0, 0, 1, 0};
  const std::array<std::uint32_t, 4> materials{5, 6, 7, 8};
  throng_heightfield_def field = throng_default_heightfield_def();
  field.columns = field.rows = 3;
  field.heights.data = heights.data();
  field.spacing[1] = 200;
  field.holes = holes.data();
  field.materials = materials.data();
  throng_body_def def = throng_default_body_def();
  must(stage.add_heightfield(field, def.shape));
  must(stage.add_body(def));
  const throng_hit hit = ray_down(stage, 150, 390);
  EXPECT_NEAR(hit.impact_point[2], 15, 1e-3);
  EXPECT_EQ(hit.triangle, 7U);
  EXPECT_EQ(hit.material, 8U);
  EXPECT_FALSE(ray_down(stage, 50, 300).blocking);
}

TEST(Layers, HideABodyFromThoseWhoIgnoreThem) {
  for (const bool moves : {false, true}) {
    Stage stage;
    throng_body_def def = throng_default_body_def();
    def.layer = 31;
    def.moving = moves;
    stage.add(box({100, -500, 0}, {200, 500, 300}), def);
    const throng_character solid = stage.spawn();
    const throng_character ghost = stage.spawn({0, 0, kHover}, profile_with({{"ignored_layers", 1U << 31}}));
    stage.steer(solid, {1, 0, 0}, 60);
    stage.steer(ghost, {1, 0, 0}, 60);
    EXPECT_LT(stage.position(solid).x, 66);
    EXPECT_GT(stage.position(ghost).x, 500);
    EXPECT_NEAR(ray_down(stage, 150, 0, 1U << 31).impact_point[2], 0, 1e-3);
  }
}

TEST(Bodies, ThatForbidSteppingUpStopAWalkerHoweverLowTheyAre) {
  for (const double height : {4.0, 12.0, 40.0}) {
    tools::Body crate = body_of(box({100, -500, 0}, {900, 500, height}));
    crate.allows_step_up = false;
    const Track track = Solo{.script = {go({300, 0, 0})}, .bodies = {crate}}.run();
    EXPECT_LT(track.end_point().x, 100) << height;
    EXPECT_NEAR(track.highest(), kHover, 0.01) << height;
  }
}

}  // namespace
}  // namespace throng::test
