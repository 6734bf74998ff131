// A bad argument gets a status and a reason, and changes nothing.
#include <cmath>

#include "tests/support/stage.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

class Refusals : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(stage.hash(), before); }

  Stage stage;
  std::array<throng_character, 2> pair{stage.spawn(), stage.spawn({100, 0, kHover})};
  std::uint64_t before = stage.hash();
};

TEST_F(Refusals, CoverEveryFieldThatIsGivenTooMuch) {
  int writable = 0;
  for (int number = 0; number < 128; ++number) {
    const auto field = static_cast<throng_field>(number);
    if (!stage.write(field, {}, for_all(0.0))) continue;
    ++writable;
    const std::array<double, 8> values{1, 1, 1, 1, -1e30, 1, 1, 1};
    EXPECT_TRUE(is_refused(stage.write(field, pair, source(values.data(), sizeof values / 2)), "values[1]"))
        << number;
  }
  EXPECT_GE(writable, 8);
}

TEST_F(Refusals, CoverArraysThatCannotBeUsed) {
  std::array<float, 6> numbers{};
  std::uint8_t byte = 0;
  EXPECT_TRUE(is_refused(stage.write(THRONG_YAW, pair, {nullptr, 0, THRONG_FLOAT, THRONG_SPACE_NATIVE}),
                         "values is null"));
  EXPECT_TRUE(is_refused(stage.read(THRONG_POSITION, pair, target(numbers.data(), 4)), "stride"));
  EXPECT_TRUE(is_refused(stage.read(THRONG_YAW, {pair.data(), 1}, target(&byte, 1)), "cannot hold"));
  EXPECT_TRUE(is_refused(stage.read(THRONG_MOVE_INPUT, pair, target(numbers.data(), 12)), "cannot be read"));
  EXPECT_TRUE(is_refused(stage.write(THRONG_STUCK, pair, for_all(0.0)), "cannot be written"));
}

TEST_F(Refusals, CoverStepLengths) {
  for (const double seconds : {-1.0, 10.5, std::nan("")})
    EXPECT_TRUE(is_refused(stage.step(seconds), "seconds"));
}

TEST_F(Refusals, CoverEveryParameterOnBothSidesOfItsRange) {
  std::size_t count = 0;
  for (; const throng_parameter* parameter = throng_get_parameter(count); ++count) {
    for (const double bad : {parameter->least - 1, parameter->most + 1, std::nan("")}) {
      throng_profile_def def = throng_default_profile_def();
      EXPECT_TRUE(is_refused(Status::of(throng_set_parameter, &def, parameter->name, bad), parameter->name));
    }
  }
  EXPECT_GT(count, 30U);
}

TEST_F(Refusals, CoverImpossibleProfiles) {
  throng_profile profile{};
  throng_profile_def def = throng_default_profile_def();
  def.half_height = 20;
  EXPECT_TRUE(is_refused(stage.add_profile(def, profile), "half_height"));
  EXPECT_TRUE(is_refused(stage.add_profile({}, profile), "default function"));
  def.size += 8;
  EXPECT_TRUE(is_refused(stage.add_profile(def, profile), "knows only", THRONG_UNSUPPORTED));
  EXPECT_TRUE(is_refused(stage.add_characters({99}, for_all(Vec3d{}), pair), "profile", THRONG_STALE_HANDLE));
}

TEST_F(Refusals, CoverBrokenMeshes) {
  throng_shape shape{};
  Mesh mesh = ground();
  mesh.indices[4] = 999;
  EXPECT_TRUE(is_refused(stage.add_mesh(tools::mesh_def_of(mesh), shape), "triangle 1 uses vertex 999"));
  mesh = ground();
  mesh.vertices[2].y = std::nan("");
  EXPECT_TRUE(is_refused(stage.add_mesh(tools::mesh_def_of(mesh), shape), "vertices[2]"));
}

TEST_F(Refusals, CoverBodies) {
  throng_body_def def = throng_default_body_def();
  EXPECT_TRUE(is_refused(stage.add_body(def), "shape", THRONG_STALE_HANDLE));
  must(stage.add_box({0, 0, 0}, {1, 1, 1}, def.shape));
  const auto refuses = [&](auto spoil, const char* words) {
    throng_body_def spoilt = def;
    spoil(spoilt);
    EXPECT_TRUE(is_refused(stage.add_body(spoilt), words));
  };
  refuses([](throng_body_def& body) { body.pose.position[1] = std::nan(""); }, "position");
  refuses([](throng_body_def& body) { body.pose.rotation[3] = 0; }, "rotation");
  refuses([](throng_body_def& body) { body.scale[2] = 0; }, "scale");
  refuses([](throng_body_def& body) { body.layer = 32; }, "layer");

  std::array<throng_body, 2> bodies{};
  must(stage.add_body(def, &bodies[1]));
  def.moving = true;
  must(stage.add_body(def, bodies.data()));
  const std::array<throng_pose, 2> poses{{{{500, 0, 500}, {0, 0, 0, 1}}, def.pose}};
  EXPECT_TRUE(is_refused(stage.move_bodies(bodies, poses), "bodies[1] was not added as moving"));
  must(stage.remove_body(bodies[1]));
  EXPECT_TRUE(is_refused(stage.move_bodies(bodies, poses), "bodies[1]", THRONG_STALE_HANDLE));
  EXPECT_TRUE(is_refused(stage.remove_body(bodies[1]), "body", THRONG_STALE_HANDLE));
  EXPECT_TRUE(is_refused(stage.place_body(bodies[1], def.pose), "body", THRONG_STALE_HANDLE));
  stage.run(1);
  EXPECT_FALSE(stage.first_hit(tools::query_between({500.5, 0.5, 600}, {500.5, 0.5, 400})).blocking);
  before = stage.hash();
}

TEST_F(Refusals, CoverVolumesSourcesAndMoves) {
  throng_volume_def water = volume({}, {1, 1, std::nan("")});
  EXPECT_TRUE(is_refused(stage.add_volume(water), "opposite"));
  EXPECT_TRUE(is_refused(stage.remove_volume({0, 1}), "volume", THRONG_STALE_HANDLE));
  EXPECT_TRUE(is_refused(stage.write(THRONG_MODE, pair, for_all(1.5)), "whole number from 0"));
  EXPECT_TRUE(is_refused(stage.write(THRONG_PROFILE, pair, for_all(9.0)), "profile", THRONG_STALE_HANDLE));
  EXPECT_TRUE(is_refused(stage.knock_back(pair, for_all(Vec3d{1, 0, 0}), 0), "seconds"));
  EXPECT_TRUE(is_refused(stage.move_characters(std::array{pair[0], pair[0]}, for_all(Vec3d{1, 0, 0}), true),
                         "twice"));

  throng_motion_def def = throng_default_motion_def();
  for (def.id = 0; def.id < THRONG_MAX_MOTIONS; ++def.id) must(stage.start_motion({&pair[1], 1}, def));
  before = stage.hash();
  EXPECT_TRUE(is_refused(stage.start_motion(pair, def), "characters[1] already has 8"));
  def.kind = THRONG_MOTION_MOVE_TO;
  def.duration = -1;
  EXPECT_TRUE(is_refused(stage.start_motion(pair, def), "duration"));
}

TEST_F(Refusals, CoverQueries) {
  throng_hit hit{};
  const auto sweep = [&](const throng_query& query) { return stage.sweep({&query, 1}, {&hit, 1}); };
  EXPECT_TRUE(is_refused(sweep(tools::query_between({std::nan(""), 0, 0}, {})), "queries[0].start"));
  EXPECT_TRUE(is_refused(sweep(tools::query_between({}, {2e6, 0, 0})), "length"));
  EXPECT_TRUE(is_refused(sweep(tools::query_between({}, {}, -1)), "radius"));
}

TEST(Worlds, RefuseWhatTheyCannotBe) {
  World world;
  EXPECT_TRUE(is_refused(world.step(kTick), "world is null"));
  EXPECT_EQ(throng_step(nullptr, kTick, nullptr), THRONG_INVALID_ARGUMENT);
  const bool is_arm = throng_backend_is_available(THRONG_BACKEND_NEON);
  EXPECT_TRUE(is_refused(world.create(one_thread(is_arm ? THRONG_BACKEND_AVX2 : THRONG_BACKEND_NEON)),
                         "cannot run", THRONG_UNSUPPORTED));
}

}  // namespace
}  // namespace throng::test
