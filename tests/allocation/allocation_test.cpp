// A failed allocation leaves the world intact.
#include <oneapi/tbb/global_control.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "tests/allocation/trial.h"
#include "tests/support/sanitizers.h"

namespace throng::test {
namespace {

Call call_named(std::string_view name) {
  const std::vector<Call> calls = allocating_calls();
  return *std::ranges::find(calls, name, &Call::name);
}

// Fails allocation N alone, and then N and all after it, for each N that the call reaches. A bake repeats the
// same few for each tile, so the gaps between them widen after a while. Returns the last N.
std::int64_t fail_each_allocation(Trial& trial) {
  constexpr std::int64_t kEachUpTo = 128;
  for (std::int64_t number = 0;; number += number < kEachUpTo ? 1 : number / 32) {
    EXPECT_TRUE(trial.survives({number, number}, true));
    if (Shortage::refusals() == 0 || testing::Test::HasFailure()) return number;
    EXPECT_TRUE(trial.survives({number, Shortage::kNoEnd}, false));
  }
}

class AFailedAllocation : public testing::TestWithParam<Call> {};

TEST_P(AFailedAllocation, LeavesTheWorldIntactWhicheverItIs) {
  Trial trial(GetParam());
  RecordProperty("allocations", static_cast<int>(fail_each_allocation(trial)));
  EXPECT_EQ(trial.failures() > 0, GetParam().allocates);
}

INSTANTIATE_TEST_SUITE_P(In, AFailedAllocation, testing::ValuesIn(allocating_calls()),
                         [](const testing::TestParamInfo<Call>& call) { return call.param.name; });

TEST(AShortage, LeavesNothingOfAWorldThatCouldNotBeMade) {
  Trial trial({"create_world", [](Subject& yard) { return yard.neighbour.create(one_thread()); }});
  EXPECT_GT(fail_each_allocation(trial), 3);
}

TEST(AShortage, LeavesNoBlockWithTablesThatOthersLack) {
  for (std::int64_t number = 0; number == 0 || Shortage::refusals() > 0; ++number) {
    Stage stage;
    throng_profile profile{};
    std::vector<throng_character> crowd(600);
    must(stage.add_profile(profile_with(), profile));
    must(stage.add_characters(profile, for_all(Vec3d{0, 0, kHover}), crowd));
    const throng_profile_def def = profile_with({{"foot_ik", 1}, {"locomotion", 1}, {"avoidance", 1}});
    std::optional<Shortage> shortage(Shortage::Plan{number, number});
    throng_profile layered{};
    const Status status = stage.add_profile(def, layered);
    shortage.reset();
    EXPECT_EQ(status.code(), Shortage::refusals() > 0 ? THRONG_OUT_OF_MEMORY : THRONG_OK);
    std::vector<throng_character> more(300);
    must(stage.add_characters(profile, for_all(Vec3d{0, 0, kHover}), more));
    stage.set(THRONG_START_DELAY, crowd[300], 2.0);
    EXPECT_EQ(stage.number(THRONG_START_DELAY, crowd[300]), 2);
  }
}

// Those libraries do not survive the failure of every allocation of their own, so they must meet none.
TEST(AShortage, OfBytesIsMetBeforeEmbreeMeetsIt) {
  for (const char* name : {"add_mesh", "first_step"}) {
    Trial trial(call_named(name));
    for (std::int64_t bytes = 0; bytes == 0 || Shortage::refusals() > 0; bytes += 1024 + bytes / 8) {
      ASSERT_TRUE(trial.survives({.spare_bytes = bytes}, true));
      ASSERT_EQ(Shortage::refusals_to_dependencies(), 0) << name << " with " << bytes;
    }
    EXPECT_GT(trial.failures(), 20);
  }
}

// So many that they are sorted, and shared among threads.
void add_a_throng(Subject& yard, std::size_t count) {
  throng_profile ghost{};
  must(yard.add_profile(profile_with(), ghost));
  yard.crowd.resize(count);
  must(yard.add_characters(ghost, for_all(Vec3d{1300, 900, kHover}), yard.crowd));
  must(yard.write(THRONG_JUMP, yard.crowd, for_all(1.0)));
}

TEST(AShortage, OnAnyThreadOrInTbbItselfChangesNoBits) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 3);
  Call call{"step", [](Subject& yard) { return yard.step(kTick); },
            [](Subject& yard) { add_a_throng(yard, 4200); }};
  call.world.threads = 3;
  Trial trial(call);
  for (const bool in_tbb : {false, true}) {
    std::int64_t number = 0;
    for (; number == 0 || Shortage::refusals() > 0; number += 1 + number / 2)
      ASSERT_TRUE(trial.survives({.first = number, .only_tbb_tasks = in_tbb}, true));
    EXPECT_GT(number, 10);
  }
}

TEST(AShortage, OfAddressesForThreadsStopsNeitherThisStepNorTheNext) {
  if (THRONG_IS_SANITIZED != 0) GTEST_SKIP() << "built with a sanitizer";
  // Each trial needs a process in which TBB has not yet started.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto step_with = [](rlim_t spare_bytes) {
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 2);
    Stage stage(Mesh{}, throng_default_world_def());
    for (int i = 0; i < 600; ++i) stage.spawn({100.0 * i, 0, 0});
    rlimit before{};
    getrlimit(RLIMIT_AS, &before);
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit cap{pages * static_cast<rlim_t>(getpagesize()) + spare_bytes, before.rlim_max};
    alarm(20);
    setrlimit(RLIMIT_AS, &cap);
    const throng_status first = stage.step(kTick).code();
    setrlimit(RLIMIT_AS, &before);
    std::_Exit((first == THRONG_OK || first == THRONG_OUT_OF_MEMORY) && stage.step(kTick) ? 0 : 1);
  };
  for (rlim_t mebibytes = 5; mebibytes < 14; ++mebibytes)
    EXPECT_EXIT(step_with(mebibytes << 20), testing::ExitedWithCode(0), "") << mebibytes;
}

TEST(AShortage, ThatOutlastsTheReserveLeavesAWorldThatCanBeRestoredOrSteppedOn) {
  Subject yard(one_thread());
  add_a_throng(yard, 40'000);  // their events need more than the reserve
  must(yard.step(0));
  const std::vector<std::byte> before = yard.saved();
  std::optional<Shortage> shortage(Shortage::Plan{.first = 0});
  const Status status = yard.step(kTick);
  shortage.reset();
  ASSERT_TRUE(is_refused(status, "part-way", THRONG_INCOMPLETE));

  std::span<const throng_event> events;
  must(yard.get_events(events));
  EXPECT_TRUE(events.empty());
  must(yard.restore(yard.saved()));
  must(yard.step(1));
  must(yard.step(1));
  std::vector<std::uint8_t> modes(yard.crowd.size());
  must(yard.read(THRONG_MODE, yard.crowd, target(modes.data(), 1)));
  EXPECT_EQ(std::ranges::count(modes, THRONG_MODE_WALKING), 40'000);

  Subject never_failed(one_thread());
  add_a_throng(never_failed, 40'000);
  must(never_failed.step(0));
  must(never_failed.step(kTick));
  must(yard.restore(before));
  must(yard.step(kTick));
  EXPECT_EQ(yard.hash(), never_failed.hash());
}

TEST(AWarmStep, AllocatesNothingWhileAGateServesItsQueue) {
  Stage stage(ground(300) + wall({100, -300, 0}, {100, 300, 0}));
  throng_gate_def def = throng_default_gate_def();
  def.from[1] = -300;
  def.to[1] = 300;
  def.rate = 5;
  must(stage.add_gate(def));
  std::vector<throng_character> crowd(40);
  for (throng_character& one : crowd)
    one = stage.spawn({-50, 0, kHover}, profile_with({{"muted_events", 1}}));
  const auto press = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      must(stage.write(THRONG_MOVE_INPUT, crowd, for_all(Vec3d{1, 0, 0})));
      must(stage.step(kTick));
    }
  };
  press(180);
  {
    const Shortage shortage({.first = 0});
    press(180);
  }
  EXPECT_EQ(Shortage::refusals(), 0);
  EXPECT_EQ(std::ranges::count_if(crowd, [&](throng_character one) { return stage.position(one).x > 0; }),
            29);
}

TEST(AShortage, GivesBackWhatAnOversizedCrowdHadTaken) {
  Subject yard(one_thread());
  std::vector<throng_character> crowd(200'000);
  const std::int64_t held = allocations_held();
  std::optional<Shortage> shortage(Shortage::Plan{.spare_bytes = 40 << 20});
  const Status status = yard.add_characters(yard.plain, for_all(Vec3d{}), crowd);
  shortage.reset();
  EXPECT_EQ(status.code(), THRONG_OUT_OF_MEMORY);
  EXPECT_EQ(allocations_held(), held);
}

}  // namespace
}  // namespace throng::test
