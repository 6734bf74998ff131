// The host owns time and threads.
#include <oneapi/tbb/global_control.h>

#if THRONG_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cfenv>
#include <cmath>
#include <thread>

#include "tests/support/stage.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

void on_three_threads(void* calls, throng_job job, void* job_context, std::size_t count) {
  ++*static_cast<int*>(calls);
  std::vector<std::jthread> threads;
  for (std::uint32_t worker = 0; worker < 3; ++worker)
    threads.emplace_back(job, job_context, count * worker / 3, count * (worker + 1) / 3, worker);
}

throng_world_def three_host_threads(int& calls) {
  throng_world_def def = throng_default_world_def();
  def.threads = 3;
  def.parallel_for = on_three_threads;
  def.parallel_for_context = &calls;
  return def;
}

std::uint64_t hash_of_a_town(const throng_world_def& def) {
  const tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(1), 900);
  tools::Simulation simulation(scenario, def);
  while (simulation.time() < 0.5) simulation.tick();
  return simulation.state_hash();
}

TEST(TheHostsThreads, GiveTheSameBitsAndAreCaughtOutIfTheySkipWork) {
  int calls = 0;
  throng_world_def def = three_host_threads(calls);
  EXPECT_EQ(hash_of_a_town(def), hash_of_a_town(one_thread()));
  EXPECT_GT(calls, 30);

  def.parallel_for = [](void* /*context*/, throng_job job, void* job_context, std::size_t /*count*/) {
    job(job_context, 0, 1, 0);
  };
  EXPECT_THAT([&] { hash_of_a_town(def); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("each item once")));
}

TEST(TheProcesssTbbLimit, ClampsAWorldAndIsLeftAsItWas) {
  constexpr auto kLimit = tbb::global_control::max_allowed_parallelism;
  const tbb::global_control hosts_limit(kLimit, 3);
  for (const std::uint32_t threads : {1U, 64U}) {
    throng_world_def def = throng_default_world_def();
    def.threads = threads;
    Stage stage(ground(), def);
    stage.steer(stage.spawn(), {1, 0, 0}, 1);
    throng_world_info info{};
    must(stage.get_info(info));
    EXPECT_EQ(info.threads, std::min(threads, 3U));
    EXPECT_EQ(tbb::global_control::active_value(kLimit), 3U);
  }
}

TEST(TheProcesssTbbLimit, FollowsTheHostsEmbreeDeviceAlone) {
  const auto limit = [] {
    return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  };
  const tbb::global_control four_cores(tbb::global_control::max_allowed_parallelism, 4);
  const Mesh tiles = divided(ground(), 4);
  Stage earlier(tiles, throng_default_world_def());
  RTCDevice hosts = rtcNewDevice("threads=1");
  EXPECT_EQ(limit(), 1U);
  Stage later(tiles, throng_default_world_def());
  EXPECT_EQ(limit(), 1U);
  rtcReleaseDevice(hosts);
  EXPECT_EQ(limit(), 4U);
}

// Floating-point traps are a game's usual way to find its NaNs.
TEST(TheHostsFloatMode, SurvivesBuildingALevelAndARefusalWithTrapsOn) {
  const Mesh level = ground() + ramp(20);
  const Vec3d nowhere{std::nan(""), 0, 0};
  std::fenv_t before;
  std::fegetenv(&before);
  std::fesetround(FE_DOWNWARD);
  feenableexcept(FE_INVALID | FE_DIVBYZERO);
  const int traps = fegetexcept();
  Stage stage(level, throng_default_world_def());
  const throng_character hero = stage.spawn();
  stage.set(THRONG_DESTINATION, hero, Vec3d{-500, 0, 0});
  stage.run(5);
  EXPECT_FALSE(stage.write(THRONG_POSITION, {&hero, 1}, for_all(nowhere)));
  EXPECT_EQ(fegetexcept(), traps);
  EXPECT_EQ(std::fegetround(), FE_DOWNWARD);
  // On x86, those two ask the x87, which this sum does not use.
  const volatile float tiny = 1e-10F;
  EXPECT_LT(1 - tiny, 1.0F);
  std::fesetenv(&before);
}

TEST(ALongList, IsReadAndWrittenAlikeOnAnyThreadsEvenWithRepeats) {
  constexpr std::size_t kCount = 13'000;
  const auto outcome = [&](const throng_world_def& def) {
    Stage stage(Mesh{}, def);
    throng_profile profile{};
    must(stage.add_profile(profile_with({{"collide_characters", 0}}), profile));
    std::vector<throng_character> everyone(kCount);
    must(stage.add_characters(profile, for_all(Vec3d{}), everyone));
    std::vector<throng_character> twice;
    std::vector<float> speeds;
    for (std::size_t i = 0; i < 2 * kCount; ++i) {
      twice.push_back(everyone[i * 7919 % kCount]);
      speeds.push_back(static_cast<float>(i));
    }
    must(stage.write(THRONG_WALK_SPEED, twice, source(speeds.data(), sizeof(float))));
    speeds[9000] = speeds[20'000] = NAN;
    EXPECT_TRUE(is_refused(stage.write(THRONG_WALK_SPEED, twice, source(speeds.data(), sizeof(float))),
                           "values[9000]"));
    everyone[12'000] = {};
    EXPECT_TRUE(is_refused(stage.write(THRONG_WALK_SPEED, everyone, for_all(1.0)), "characters[12000]",
                           THRONG_STALE_HANDLE));
    must(stage.read(THRONG_WALK_SPEED, twice, target(speeds.data(), sizeof(float))));
    return speeds;
  };
  std::vector<float> later_writes;
  for (std::size_t i = 0; i < 2 * kCount; ++i)
    later_writes.push_back(static_cast<float>(kCount + i % kCount));
  int calls = 0;
  EXPECT_EQ(outcome(one_thread()), later_writes);
  EXPECT_EQ(outcome(three_host_threads(calls)), later_writes);
}

TEST(WorldsThatShareALevel, StepAtOnceSeeItsChangesAndOutliveEachOther) {
  auto first = std::make_unique<Stage>(Mesh{});
  const throng_body floor = first->add(ground() + ramp(20));
  throng_world_def def = one_thread();
  def.share_level_with = first->get();
  Stage second(Mesh{}, def);
  const throng_character hero = second.spawn({-100, 0, kHover});
  {
    const std::jthread other([&] { first->steer(first->spawn({-100, 0, kHover}), {1, 0.2, 0}, 100); });
    second.steer(hero, {1, 0.2, 0}, 100);
  }
  EXPECT_EQ(first->hash(), second.hash());
  second.run(60);
  must(first->remove_body(floor));
  first.reset();
  second.run(1);
  EXPECT_EQ(second.mode(hero), THRONG_MODE_FALLING);
}

TEST(ABake, StopsWhenTheHostCancelsItAndMayBeBegunAgain) {
  struct Watcher {
    bool goes_on;
    std::uint64_t done = 0, total = 0;
  };
  const throng_progress watch = [](void* context, std::uint64_t done, std::uint64_t total) {
    Watcher& watcher = *static_cast<Watcher*>(context);
    watcher = {watcher.goes_on, done, total};
    return watcher.goes_on;
  };
  Stage stage;
  stage.spawn();
  Watcher impatient{false};
  EXPECT_TRUE(is_refused(stage.bake_navigation({1}, watch, &impatient), "cancelled", THRONG_CANCELLED));
  EXPECT_LT(impatient.done, impatient.total);
  stage.run(1);  // which must not take the bake up
  Watcher patient{true};
  must(stage.bake_navigation({1}, watch, &patient));
  EXPECT_EQ(impatient.done + patient.done, impatient.total);
}

TEST(SteppingSome, MovesThemAsAWholeStepWouldAndOnlyCarriesTheRest) {
  const auto ride = [](bool steps_all) {
    Stage stage(Mesh{});
    throng_body_def def = throng_default_body_def();
    def.moving = true;
    const throng_body raft = stage.add(ground(), def);
    const std::array pair{stage.spawn({0, 0, kHover}, profile_with({{"foot_ik", 1}})),
                          stage.spawn({0, 500, kHover})};
    for (int tick = 1; tick <= 30; ++tick) {
      const throng_pose pose{{0, 0, tick < 20 ? 3.0 * tick : 57}, {0, 0, 0, 1}};
      must(stage.move_bodies({&raft, 1}, {&pose, 1}));
      must(stage.write(THRONG_MOVE_INPUT, pair, for_all(Vec3d{1, 0, 0})));
      must(steps_all ? stage.step(kTick) : stage.step(kTick, {pair.data(), 1}));
    }
    return std::array{stage.position(pair[0]), stage.position(pair[1])};
  };
  EXPECT_EQ(ride(false)[0], ride(true)[0]);
  EXPECT_TRUE(is_near(ride(false)[1], {0, 500, 57 + kHover}, 1e-3));
}

}  // namespace
}  // namespace throng::test
