// Arrays in a host's axes and units.
#include <cmath>

#include "tests/support/stage.h"

namespace throng::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;
using Numbers = std::vector<double>;

// What each engine's own conventions make of a character 1 m ahead, 2 m to the left and 3 m up, who has
// turned a quarter to the left.
struct Convention {
  throng_space space;
  Numbers place, forward, left, rotation;
  double yaw, metre;
};
const double kRoot = std::sqrt(0.5);
const std::vector<Convention> kConventions{
    {THRONG_SPACE_NATIVE, {100, 200, 300}, {1, 0, 0}, {0, 1, 0}, {0, 0, kRoot, kRoot}, 90, 100},
    {THRONG_SPACE_METRES, {1, 2, 3}, {1, 0, 0}, {0, 1, 0}, {0, 0, kRoot, kRoot}, 90, 1},
    {THRONG_SPACE_UNREAL, {100, -200, 300}, {1, 0, 0}, {0, -1, 0}, {0, 0, -kRoot, kRoot}, -90, 100},
    {THRONG_SPACE_UNITY, {-2, 3, 1}, {0, 0, 1}, {-1, 0, 0}, {0, -kRoot, 0, kRoot}, -90, 1},
    {THRONG_SPACE_GODOT, {-2, 3, -1}, {0, 0, -1}, {-1, 0, 0}, {0, kRoot, 0, kRoot}, 90, 1},
    {THRONG_SPACE_GLTF, {2, 3, 1}, {0, 0, 1}, {1, 0, 0}, {0, kRoot, 0, kRoot}, 90, 1}};

Numbers read_in(const Stage& stage, throng_field field, throng_character character, throng_space space) {
  throng_field_info info{};
  info.size = sizeof info;
  must(Status::of(throng_describe_field, field, &info));
  std::vector<float> values(info.width);
  must(stage.read(field, {&character, 1}, target(values.data(), 0, space)));
  return {values.begin(), values.end()};
}

auto is_about(const Numbers& numbers) { return Pointwise(DoubleNear(1e-4), numbers); }

Vec3d turned_by(const Numbers& q, const Numbers& xyz) {
  const Vec3d axis{q[0], q[1], q[2]};
  const Vec3d v{xyz[0], xyz[1], xyz[2]};
  return v + cross(axis, cross(axis, v) + v * q[3]) * 2;
}

TEST(Spaces, GiveEachEngineItsOwnPosesAndTakeThemBack) {
  for (const Convention& host : kConventions) {
    SCOPED_TRACE(host.space);
    Stage stage;
    const throng_character hero = stage.spawn({100, 200, 300}, profile_with({{"half_height", 100}}));
    stage.set(THRONG_YAW, hero, 90.0);
    EXPECT_THAT(read_in(stage, THRONG_POSITION, hero, host.space), is_about(host.place));
    EXPECT_THAT(read_in(stage, THRONG_YAW, hero, host.space), is_about({host.yaw}));
    EXPECT_THAT(read_in(stage, THRONG_HALF_HEIGHT, hero, host.space), is_about({host.metre}));
    EXPECT_THAT(read_in(stage, THRONG_MODE, hero, host.space), is_about({THRONG_MODE_FALLING}));
    const Numbers rotation = read_in(stage, THRONG_PREVIOUS_ROTATION, hero, host.space);
    EXPECT_THAT(rotation, is_about(host.rotation));
    EXPECT_TRUE(is_near(turned_by(rotation, host.forward), {host.left[0], host.left[1], host.left[2]}, 1e-6));

    const throng_character other = stage.spawn();
    must(stage.write(THRONG_POSITION, {&other, 1}, source(host.place.data(), 0, host.space)));
    must(stage.write(THRONG_ROTATION, {&other, 1}, source(host.rotation.data(), 0, host.space)));
    EXPECT_EQ(stage.position(other), stage.position(hero));
    EXPECT_EQ(stage.number(THRONG_YAW, other), 90);
  }
}

TEST(ARotation, IsItsYawAllTheWayRound) {
  Stage stage;
  const throng_character hero = stage.spawn();
  for (double yaw = -172.5; yaw <= 180; yaw += 7.5) {
    stage.set(THRONG_YAW, hero, yaw);
    const Numbers rotation = read_in(stage, THRONG_ROTATION, hero, THRONG_SPACE_NATIVE);
    const double half = yaw * std::acos(-1.0) / 360;
    EXPECT_THAT(rotation, Pointwise(DoubleNear(3e-7), Numbers{0, 0, std::sin(half), std::cos(half)})) << yaw;
    stage.set(THRONG_YAW, hero, 0.0);
    must(stage.write(THRONG_ROTATION, {&hero, 1}, source(rotation.data(), 0)));
    EXPECT_NEAR(std::remainder(stage.number(THRONG_YAW, hero) - yaw, 360), 0, 1e-4);
  }
}

TEST(Spaces, LeaveARunBitForBitTheSameAndDoNotScaleInput) {
  const auto hash_in = [](const Convention& host) {
    Stage stage(Mesh{});
    Numbers corners{-900, -900, 0, 900, -900, 0, 0, 900, 200};
    must(convert(THRONG_QUANTITY_VECTOR, source(corners.data(), 24), target(corners.data(), 24, host.space),
                 3));
    throng_mesh_def mesh = throng_default_mesh_def();
    mesh.vertices = source(corners.data(), 24, host.space);
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    throng_body_def body = throng_default_body_def();
    must(stage.add_mesh(mesh, body.shape));
    must(stage.add_body(body));
    throng_profile profile{};
    throng_character hero{};
    must(stage.add_profile(throng_default_profile_def(), profile));
    must(stage.add_characters(profile, source(host.place.data(), 0, host.space), {&hero, 1}));
    stage.run(60);
    const Numbers gently{host.left[0] / -4, host.left[1] / -4, host.left[2] / -4};
    for (int tick = 0; tick < 60; ++tick) {
      must(stage.write(THRONG_MOVE_INPUT, {&hero, 1}, source(gently.data(), 0, host.space)));
      stage.run(1);
    }
    EXPECT_EQ(stage.mode(hero), THRONG_MODE_WALKING);
    EXPECT_NEAR(stage.velocity(hero).y, -150, 1);
    return stage.hash();
  };
  for (const Convention& host : kConventions)
    EXPECT_EQ(hash_in(host), hash_in(kConventions[0])) << host.space;
}

TEST(Converting, KeepsATiltedRotationTrueBetweenAnyTwoSpaces) {
  const Numbers rotation{0.1, -0.5, 0.7, 0.5};
  const Numbers point{3, -4, 5};
  for (const Convention& from : kConventions) {
    for (const Convention& to : kConventions) {
      const auto converted = [&](throng_quantity quantity, Numbers value) {
        must(convert(quantity, source(value.data(), 0, from.space), target(value.data(), 0, to.space), 1));
        return value;
      };
      const Vec3d before = turned_by(rotation, point);
      const Vec3d after =
          turned_by(converted(THRONG_QUANTITY_ROTATION, rotation), converted(THRONG_QUANTITY_VECTOR, point));
      EXPECT_THAT(converted(THRONG_QUANTITY_VECTOR, {before.x, before.y, before.z}),
                  is_about({after.x, after.y, after.z}));
    }
  }
}

TEST(Spaces, RefuseInTheHostsOwnUnits) {
  Stage stage;
  const throng_character hero = stage.spawn();
  Numbers values{2e4, 0, 0, 0};
  EXPECT_TRUE(
      is_refused(stage.write(THRONG_VELOCITY, {&hero, 1}, source(values.data(), 0, THRONG_SPACE_UNITY)),
                 "values[0] is 20000, but must be from -10000 to 10000"));
  values[0] = 0;
  EXPECT_TRUE(is_refused(stage.write(THRONG_ROTATION, {&hero, 1}, source(values.data(), 0)), "length is 0"));
  EXPECT_TRUE(
      is_refused(stage.read(THRONG_YAW, {&hero, 1}, target(values.data(), 0, static_cast<throng_space>(7))),
                 "values.space is not a throng_space"));
  std::uint8_t byte = 0;
  EXPECT_TRUE(is_refused(convert(THRONG_QUANTITY_YAW, for_all(1.0), target(&byte, 1), 1), "float or double"));
}

TEST(ATransform, PlacesAndTurnsAModelInEachEnginesOwnAxes) {
  for (const Convention& host : kConventions) {
    throng_world_def def = one_thread();
    def.space = host.space;
    Stage stage({}, def);
    const throng_character character = stage.spawn(Vec3d{host.place[0], host.place[1], host.place[2]},
                                                   throng_default_profile_def_for(stage.get()));
    stage.set(THRONG_YAW, character, host.yaw);
    std::array<float, 16> matrix{};
    must(stage.read_transforms({&character, 1}, 1, matrix));
    Numbers turned(3);
    for (std::size_t i = 0; i < 9; ++i) turned[i % 3] += matrix.at(i / 3 * 4 + i % 3) * host.forward[i / 3];
    EXPECT_THAT(turned, Pointwise(DoubleNear(1e-6), host.left)) << host.space;
    EXPECT_THAT(Numbers(&matrix[12], &matrix[15]), Pointwise(DoubleNear(1e-6), host.place)) << host.space;
    EXPECT_EQ((Numbers{matrix[3], matrix[7], matrix[11], matrix[15]}), (Numbers{0, 0, 0, 1}));
  }
}

TEST(ATransform, IsBetweenTwoStepsAndTurnsTheShortWay) {
  Stage stage;
  const throng_character character = stage.spawn(
      {0, 0, kHover}, profile_with({{"face_movement", 0}, {"face_control", 1}, {"turn_rate", -1}}));
  stage.set(THRONG_YAW, character, 170.0);
  stage.set(THRONG_CONTROL_YAW, character, -170.0);
  stage.steer(character, {1, 0, 0}, 1);
  std::array<float, 16> matrix{};
  must(stage.read_transforms({&character, 1}, 0.5, matrix));
  EXPECT_NEAR(matrix[0], -1, 1e-6);
  EXPECT_FLOAT_EQ(matrix[12], static_cast<float>(stage.position(character).x / 2));
  EXPECT_TRUE(is_refused(stage.read_transforms({&character, 1}, 1.5, matrix), "share"));
}

}  // namespace
}  // namespace throng::test
