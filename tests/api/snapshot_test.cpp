// Saving and restoring worlds and characters.
#include "tests/support/stage.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

std::vector<std::byte> saved(World& world) {
  World::Bytes bytes;
  must(world.save(bytes));
  return {bytes.begin(), bytes.end()};
}

std::uint64_t hash_after(World& world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) must(world.step(kTick));
  std::uint64_t hash = 0;
  must(world.hash_state(hash));
  return hash;
}

TEST(ASnapshot, ReplaysBitForBitInTheSameWorldAndInANewOne) {
  tools::Scenario scenario = tools::read_scenario(THRONG_SOURCE_DIR "/examples/fairground.json");
  std::erase_if(scenario.level,
                [](const tools::Body& body) { return body.from > 0 || body.until != HUGE_VAL; });
  tools::Simulation original(scenario, one_thread());
  tools::Simulation other(scenario, tools::world_def_for(THRONG_BACKEND_AUTO, 0));
  for (const double time : {0.0, 1.25, 2.2, 4.3, 6.6}) {
    while (original.time() < time) original.tick();
    const std::vector<std::byte> snapshot = saved(original.world());
    const std::uint64_t now = original.state_hash();
    const std::uint64_t later = hash_after(original.world(), 30);
    for (World* world : {&other.world(), &original.world()}) {
      must(world->restore(snapshot));
      EXPECT_EQ(hash_after(*world, 0), now) << time;
      EXPECT_EQ(hash_after(*world, 30), later) << time;
    }
    must(original.world().restore(snapshot));
  }
}

TEST(ASnapshot, RemembersThatAFloorHasJustGone) {
  Stage stage;
  const throng_body crate = stage.add(box({-99, -99, 0}, {99, 99, 100}));
  const throng_character hero = stage.spawn({0, 0, 100 + kHover});
  stage.run(1);
  must(stage.remove_body(crate));
  must(stage.restore(saved(stage)));
  stage.run(1);
  EXPECT_EQ(stage.mode(hero), THRONG_MODE_FALLING);
}

TEST(ASnapshot, IsRefusedWithTheWorldUntouchedIfAnyByteIsWrong) {
  Stage stage;
  const throng_character hero = stage.spawn();
  const std::vector<std::byte> snapshot = saved(stage);
  stage.steer(hero, {1, 0, 0}, 5);
  const std::uint64_t before = stage.hash();
  for (std::size_t at = 0; at < snapshot.size(); ++at) {
    std::vector<std::byte> damaged = snapshot;
    damaged[at] ^= std::byte{4};
    ASSERT_TRUE(is_refused(stage.restore(damaged), "snapshot", THRONG_BAD_SNAPSHOT)) << at;
    ASSERT_TRUE(is_refused(stage.restore({snapshot.data(), at}), "snapshot", THRONG_BAD_SNAPSHOT)) << at;
  }
  EXPECT_TRUE(is_refused(stage.restore(hero, snapshot), "single character", THRONG_BAD_SNAPSHOT));
  EXPECT_EQ(stage.hash(), before);

  Stage elsewhere(ground(99));
  EXPECT_TRUE(is_refused(elsewhere.restore(snapshot), "other profiles", THRONG_BAD_SNAPSHOT));
  elsewhere.spawn();
  EXPECT_TRUE(is_refused(elsewhere.restore(snapshot), "another level", THRONG_BAD_SNAPSHOT));
}

TEST(ASnapshot, KnowsALevelAndItsProfilesByWhatTheHostGave) {
  const auto saved_with = [](const Mesh& level, double gravity) {
    Stage stage(level);
    stage.spawn({0, 0, kHover}, profile_with({{"gravity_x", gravity}}));
    return saved(stage);
  };
  Stage stage;
  stage.spawn({0, 0, kHover}, profile_with({{"gravity_x", 5}}));
  EXPECT_TRUE(stage.restore(saved_with(ground(), 5)));
  EXPECT_TRUE(is_refused(stage.restore(saved_with(ground(), -5)), "other profiles", THRONG_BAD_SNAPSHOT));
  // The engine drops a triangle with no area, but that is its own affair.
  Mesh with_a_point = ground();
  with_a_point.indices.insert(with_a_point.indices.end(), {0, 0, 0});
  EXPECT_TRUE(is_refused(stage.restore(saved_with(with_a_point, 5)), "another level", THRONG_BAD_SNAPSHOT));
}

TEST(ASnapshot, KeepsADelayRunningInAWorldThatHasNeverNavigated) {
  Stage here;
  Stage there;
  here.set(THRONG_START_DELAY, here.spawn(), 1.0);
  there.spawn();
  must(there.restore(saved(here)));
  EXPECT_EQ(hash_after(there, 5), hash_after(here, 5));
}

TEST(ASnapshot, HoldsAFallerThatSteersAcrossTheStrongestGravity) {
  Stage stage{Mesh{}};
  const throng_character hero = stage.spawn({}, profile_with({{"gravity_x", 1e6},
                                                              {"gravity_scale", 1000},
                                                              {"terminal_speed", 1e6},
                                                              {"air_control", 1},
                                                              {"max_accel", 1e9}}));
  stage.steer(hero, {0, 1, 0}, 400);
  EXPECT_TRUE(stage.restore(saved(stage)));
}

TEST(ASnapshot, HoldsOneWhoseHostKeepsCancellingTheStrongestSource) {
  Stage stage{Mesh{}};
  const throng_character hero = stage.spawn();
  const throng_curve_key key{0, 20};
  throng_motion_def def = throng_default_motion_def();
  def.velocity[0] = THRONG_MAX_SPEED;
  def.duration = 10;
  def.additive = true;
  def.curve = &key;
  def.curve_keys = 1;
  must(stage.start_motion({&hero, 1}, def));
  for (int tick = 0; tick < 30; ++tick) {
    stage.set(THRONG_VELOCITY, hero, Vec3d{});
    stage.run(1);
  }
  EXPECT_TRUE(stage.restore(saved(stage)));
}

TEST(ACharacter, ThatIsCrushedMayBeCarriedToAWorldWithoutItsCrusher) {
  Stage stage(ground() + box({40, -200, 0}, {90, 200, 300}));
  const throng_character hero = stage.spawn();
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  const throng_body ram = stage.add(box({-90, -200, 0}, {-40, 200, 300}), def);
  stage.run(1);
  const throng_pose pose{{30, 0, 0}, {0, 0, 0, 1}};
  must(stage.move_bodies({&ram, 1}, {&pose, 1}));
  stage.run(1);
  ASSERT_EQ(stage.number(THRONG_CRUSHED, hero), 1);
  World::Bytes bytes;
  must(stage.save(hero, bytes));
  Stage other;
  const throng_character twin = other.spawn();
  ASSERT_TRUE(other.restore(twin, bytes));
  EXPECT_EQ(other.number(THRONG_CRUSHED, twin), 0);
}

TEST(AnEmptyWorld, DoesNotHashToZero) { EXPECT_NE(Stage().hash(), 0U); }

TEST(ACharacter, MayBeCarriedToAnotherWorldInMidLeap) {
  const throng_profile_def profile = profile_with({{"foot_ik", 1}, {"locomotion", 1}});
  Stage here;
  Stage there;
  const throng_character hero = here.spawn({0, 0, kHover}, profile);
  const throng_character stand_in = there.spawn({900, 0, kHover}, profile);
  throng_motion_def leap = throng_default_motion_def();
  leap.kind = THRONG_MOTION_JUMP_ARC;
  leap.target[0] = leap.height = 300;
  must(here.start_motion({&hero, 1}, leap));
  here.run(20);
  World::Bytes bytes;
  must(here.save(hero, bytes));
  must(there.restore(stand_in, bytes));
  EXPECT_EQ(hash_after(there, 60), hash_after(here, 60));
}

TEST(ACharacter, RestoredAtRestFindsThatItsFloorHasGone) {
  Stage here;
  Stage there(placed(ground(), 0, {0, 0, -200}));
  const throng_character hero = here.spawn();
  const throng_character stand_in = there.spawn();
  here.run(2);
  there.run(2);
  World::Bytes bytes;
  must(here.save(hero, bytes));
  must(there.restore(stand_in, bytes));
  there.run(120);
  EXPECT_NEAR(there.position(stand_in).z, kHover - 200, 0.3);
}

TEST(ASnapshot, IsRefusedByAWorldWhoseEmitterStandsElsewhere) {
  const auto add_emitter = [](Stage& stage, const Vec3d& door) {
    throng_emitter_def def = throng_default_emitter_def();
    must(stage.add_profile(profile_with(), def.profile));
    def.places = for_all(door);
    def.place_count = 1;
    throng_emitter emitter{};
    must(stage.add_emitter(def, emitter));
  };
  Stage here;
  Stage same;
  Stage other;
  add_emitter(here, {300, 0, kHover});
  add_emitter(same, {300, 0, kHover});
  add_emitter(other, {-500, 0, kHover});
  must(same.restore(saved(here)));
  EXPECT_TRUE(is_refused(other.restore(saved(here)), "other emitters", THRONG_BAD_SNAPSHOT));
}

}  // namespace
}  // namespace throng::test
