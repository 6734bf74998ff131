// The judge can fail: it is shown each kind of fault, and each excuse beside the case that it does not cover.
#include "tests/soak/judge.h"

#include <limits>

#include "tests/soak/pieces.h"
#include "tests/soak/recall.h"
#include "tests/support/oracle.h"

namespace throng::soak {
namespace {

constexpr throng_pose kUnmoved{{}, {0, 0, 0, 1}};

Obstacle obstacle_of(std::vector<Triangle> triangles, bool is_sealed = false) {
  return {Solid(std::move(triangles)), kUnmoved, kUnmoved, 0, is_sealed};
}

// In the plane x = 0.
Obstacle pane() { return obstacle_of({{{{0, -900, -900}, {0, 900, -900}, {0, 0, 1500}}}}); }
Obstacle crate() { return obstacle_of(box_between({0, -300, -300}, {600, 300, 400}), true); }

Sighting at(double x, throng_mode mode = THRONG_MODE_FALLING) {
  return {{x, 7, 2}, {}, 0, 88, 1, mode, 0, 0};
}

Verdict verdict_on(const Journey& journey, const Obstacle& obstacle) {
  return Judge({&obstacle, 1}, throng_default_profile_def()).of(journey).verdict;
}

TEST(TheJudge, MeasuresAsTheOracleDoes) {
  test::for_each_seed(200, [](Dice& dice) {
    const std::vector<Triangle> triangles = furniture(dice, {}).triangles;
    const test::oracle::Capsule capsule{dice.within(100), 0, dice.one_of({0, 54})};
    const Vec3d half{0, 0, capsule.half_height};
    double least = 60;
    for (const Triangle& triangle : triangles) least = min(least, test::oracle::clearance(capsule, triangle));
    EXPECT_NEAR(Solid(triangles).distance_to({capsule.centre - half, capsule.centre + half}, 60), least,
                1e-4);
  });
}

TEST(TheJudge, FindsAPenetrationJustOverTheLimit) {
  EXPECT_EQ(verdict_on({at(-40), at(-33.91)}, pane()), Verdict::kSound);
  EXPECT_EQ(verdict_on({at(-40), at(-33.89)}, pane()), Verdict::kPenetration);
}

TEST(TheJudge, ExcusesAPenetrationOnlyForItsStatedReasons) {
  Journey journey{at(-40), at(-20)};
  journey.after.crushed = 1;
  EXPECT_EQ(verdict_on(journey, pane()), Verdict::kPenetration);
  Obstacle ram = pane();
  ram.is_moving = true;
  EXPECT_EQ(verdict_on(journey, ram), Verdict::kCrushed);
  journey.after.stuck = 1;
  EXPECT_EQ(verdict_on(journey, pane()), Verdict::kPenetration);
  journey.before = at(-30);
  EXPECT_EQ(verdict_on(journey, pane()), Verdict::kStuck);
  EXPECT_EQ(verdict_on({at(-40), at(-20, THRONG_MODE_NONE)}, pane()), Verdict::kUnswept);
  EXPECT_EQ(verdict_on({.before = at(-20), .after = at(-20), .is_settled = false}, pane()),
            Verdict::kNotYetStepped);
}

TEST(TheJudge, FindsATunnelThroughAnOpenFaceUnlessTheWayWasBent) {
  EXPECT_EQ(verdict_on({at(-40), at(40)}, pane()), Verdict::kTunnel);
  EXPECT_EQ(verdict_on({at(-40, THRONG_MODE_WALKING), at(40, THRONG_MODE_WALKING)}, pane()),
            Verdict::kTunnel);
  EXPECT_EQ(verdict_on({at(-40), at(40), false}, pane()), Verdict::kMayHaveGoneRound);
}

TEST(TheJudge, LetsAFallerOverAStepOnlyIfItRoseByMoreThanItFlew) {
  const Obstacle rail = obstacle_of({{{{0, -900, 0}, {0, 900, 0}, {0, 0, 110}}}});
  Journey journey{.before = at(-40), .after = at(40), .seconds = 0.1};
  journey.after.feet.z += 20;
  EXPECT_EQ(verdict_on(journey, rail), Verdict::kMayHaveGoneRound);
  EXPECT_EQ(verdict_on(journey, pane()), Verdict::kTunnel);
  journey.after.velocity.z = 200;
  EXPECT_EQ(verdict_on(journey, rail), Verdict::kTunnel);
}

TEST(TheJudge, FindsAWalkerThatGoesCleanThroughAThinWall) {
  const Obstacle wall = obstacle_of(box_between({0, -900, -900}, {2, 900, 900}), true);
  EXPECT_EQ(verdict_on({at(-40, THRONG_MODE_WALKING), at(40, THRONG_MODE_WALKING)}, wall), Verdict::kTunnel);
}

TEST(TheJudge, SeesAWayBackOverAFloorThatIsNoStep) {
  Obstacle floor = obstacle_of(box_between({-900, -900, -50}, {900, 900, 0}));
  floor.allows_step_up = false;
  EXPECT_TRUE(Judge({&floor, 1}, throng_default_profile_def()).could_walk_back(at(0), at(30).feet));
}

TEST(TheJudge, SeesAWayBackOverAStepButNotOverAHigherBank) {
  for (const double height : {20.0, 30.0}) {
    const std::array level{obstacle_of(box_between({-900, -900, -50}, {900, 900, 0})),
                           obstacle_of(box_between({52, -900, 0}, {900, 900, height}))};
    throng_profile_def def = throng_default_profile_def();
    def.step_height = 25;
    EXPECT_EQ(Judge(level, def).could_walk_back(at(0), {22, 7, 17}), height < def.step_height) << height;
  }
}

TEST(TheJudge, FindsATunnelIntoASealedBodyWhateverTheWay) {
  EXPECT_EQ(verdict_on({at(-40), at(300), false}, crate()), Verdict::kTunnel);
}

TEST(TheJudge, KnowsThatAPartitionHasAWayRoundOnlyOutsideTheRoom) {
  std::array level{obstacle_of(room(300).triangles, true), pane()};
  level[1].is_sealed = level[1].ends_outside_room = true;
  const throng_profile_def def = throng_default_profile_def();
  const Judge judge(level, def);
  Journey journey{at(-40), at(40), false};
  EXPECT_EQ(judge.of(journey).verdict, Verdict::kTunnel);
  journey.before.feet.y = journey.after.feet.y = 400;
  EXPECT_EQ(judge.of(journey).verdict, Verdict::kMayHaveGoneRound);
}

TEST(TheJudge, FindsAMovingBodyThatSwallowsSomeoneWhoStandsStill) {
  Obstacle ram = crate();
  ram.is_moving = true;
  ram.pose = {{260, 0, 0}, {0, 0, 1, 0}};
  ram.last_pose.position[0] = 900;
  EXPECT_EQ(verdict_on({at(-40), at(-40)}, ram), Verdict::kTunnel);
}

TEST(TheJudge, FindsANan) {
  Journey journey{at(-40), at(-40)};
  journey.after.velocity.z = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(verdict_on(journey, pane()), Verdict::kNotFinite);
}

// A walker in a closet that it just fits.
class Closet : public testing::Test {
 protected:
  Closet() {
    throng_shape shape{};
    const std::vector<Triangle> walls = box_between(low_, high_);
    throng_mesh_def mesh = throng_default_mesh_def();
    mesh.vertices = source(&walls[0][0].x, sizeof(Vec3d));
    mesh.triangle_count = walls.size();
    mesh.vertex_count = 3 * walls.size();
    worlds_.call(throng_add_mesh, &mesh, &shape);
    throng_body_def body = throng_default_body_def();
    body.shape = shape;
    worlds_.call(throng_add_body, &body, nullptr);
    throng_profile profile{};
    for (const throng_profile_def& def : cast_.definitions) worlds_.call(throng_add_profile, &def, &profile);
    const Vec3d feet{0, 0, 2};
    throng_character walker{};
    worlds_.call(throng_add_characters, throng_profile{1}, source(&feet.x, 0), std::size_t{1}, &walker);
    cast_.call_roll(worlds_);
    cast_.actors[walker.index].way_back = Vec3d{-30, 0, 2};
    cast_.actors[walker.index].prints_on_foot = 2;
  }

  const Vec3d low_{-35, -35, 0};
  const Vec3d high_{35, 35, 200};
  Worlds worlds_{throng_default_world_def(), true};
  Cast cast_{{throng_default_profile_def(), throng_default_profile_def()}, {}, {}};
};

TEST_F(Closet, IsATrapIfTheJudgeSeesNoWalls) {
  EXPECT_EQ(recall(worlds_, cast_, {}).at(0).verdict, Verdict::kTrapped);
}

TEST_F(Closet, IsExcusedIfItDoes) {
  const Obstacle walls = obstacle_of(box_between(low_, high_));
  EXPECT_EQ(recall(worlds_, cast_, {&walls, 1}).at(0).verdict, Verdict::kNoWayBack);
}

TEST_F(Closet, ShowsTwinsThatAreSteppedDifferently) {
  worlds_.set(THRONG_MOVE_INPUT, cast_.characters[0], {1, 0, 0});
  worlds_.compare_twins();
  double seconds = 0;
  worlds_.call(
      [&](throng_world* world, throng_error* error) { throng_step(world, seconds += 0.001, error); });
  EXPECT_THROW(worlds_.compare_twins(), Failure);
}

}  // namespace
}  // namespace throng::soak
