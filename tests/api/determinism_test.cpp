// The same bits on every backend, thread count and cache size.
#include <cfenv>
#include <set>

#include "jobs/own_threads.h"
#include "tests/support/stage.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

// Two kinds of character that run, jump and turn all over a town.
tools::Scenario busy_town() {
  tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(2), 1100);
  scenario.duration = 3;
  throng_profile_def& other = scenario.profiles.emplace_back(throng_default_profile_def());
  other.radius = 20;
  other.walk_speed = 1500;
  other.face_movement = true;
  other.leave_ledges = false;
  other.perch_margin = 8;
  other.jump_hold = 0.2F;
  scenario.groups.push_back(scenario.groups[0]);
  scenario.groups[1].count = 701;
  scenario.groups[1].profile = 1;
  scenario.groups[1].script = {jump(true, 0.5), jump(false, 0.6), go({100, 300, 0}, 2)};
  return scenario;
}

std::uint64_t final_hash(const tools::Scenario& scenario, const throng_world_def& def) {
  const auto limit = jobs::allow_threads(def.threads);
  tools::Simulation simulation(scenario, def);
  EXPECT_EQ(simulation.info().threads, def.threads);
  while (simulation.ticks_done() < tools::tick_count(scenario)) simulation.tick();
  EXPECT_LE(simulation.info().cache_bytes, def.cache_bytes);
  return simulation.state_hash();
}

void expect_the_same_bits(const tools::Scenario& scenario) {
  const std::uint64_t reference = final_hash(scenario, tools::world_def_for(THRONG_BACKEND_SCALAR, 1));
  for (const throng_backend backend : available_backends()) {
    EXPECT_EQ(final_hash(scenario, one_thread(backend)), reference) << tools::backend_name(backend);
  }
  for (const std::uint32_t threads : {2U, 7U}) {
    EXPECT_EQ(final_hash(scenario, tools::world_def_for(THRONG_BACKEND_AUTO, threads)), reference) << threads;
  }
  throng_world_def cramped = tools::world_def_for(THRONG_BACKEND_AUTO, 2);
  cramped.cache_bytes = 50'000;
  EXPECT_EQ(final_hash(scenario, cramped), reference);
}

TEST(StateHash, IsTheReferencesInABusyTown) { expect_the_same_bits(busy_town()); }

// Enough of them that the store is sorted by place.
TEST(StateHash, IsTheReferencesInADenseCrowdThatAvoids) {
  tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(2), 5000);
  scenario.duration = 0.5;
  scenario.profiles[0].avoidance = scenario.profiles[0].foot_ik = true;
  scenario.groups[0].script = {hold(THRONG_FORCE, Vec3d{100, 0, 0})};
  expect_the_same_bits(scenario);
}

TEST(SortingByPlace, ChangesNothing) {
  const auto positions = [](std::size_t count) {
    tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(2), count);
    scenario.profiles[0] = profile_with({{"foot_ik", 1}, {"locomotion", 1}});
    scenario.groups[0].script = {{.knock_back = tools::KnockBack{{50, 0, 0}, 0.1}}};
    tools::Simulation simulation(scenario, one_thread());
    while (simulation.time() < 0.3) simulation.tick();
    std::vector<double> some;
    for (const throng_field field : {THRONG_POSITION, THRONG_HIP_OFFSET, THRONG_FORWARD_LEAN})
      std::copy_n(simulation.numbers(field).begin(), 1000, std::back_inserter(some));
    return some;
  };
  EXPECT_EQ(positions(1000), positions(5000));
}

TEST(StateHash, IsTheReferencesInTheFairground) {
  const tools::Scenario scenario = tools::read_scenario(THRONG_SOURCE_DIR "/examples/fairground.json");
  expect_the_same_bits(scenario);

  tools::Simulation simulation(scenario, one_thread());
  std::set<int> kinds;
  std::set<int> modes;
  while (simulation.ticks_done() < tools::tick_count(scenario)) {
    simulation.tick();
    std::span<const throng_event> events;
    must(simulation.world().get_events(events));
    for (const throng_event& event : events) {
      kinds.insert(event.kind);
      modes.insert(event.mode);
    }
  }
  EXPECT_EQ(kinds.size(), THRONG_EVENT_REMOVED + 1);
  EXPECT_EQ(modes.size(), THRONG_MODE_NAV_WALKING + 1);
}

TEST(StateHash, SurvivesTheFlushOfAFullCache) {
  tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(1), 100);
  throng_world_def cramped = one_thread();
  cramped.cache_bytes = 20'000;
  EXPECT_EQ(final_hash(scenario, cramped), final_hash(scenario, one_thread()));
}

TEST(StateHash, NoticesOneBitOfOneCharacter) {
  Stage one;
  Stage other;
  one.spawn({1, 0, kHover});
  other.spawn({std::nextafter(1.0, 2.0), 0, kHover});
  EXPECT_NE(one.hash(), other.hash());
}

TEST(StateHash, IgnoresTheHostsRoundingModeAndLeavesItAlone) {
  const Mesh level = ground() + ramp(20);
  const auto hash_under = [&](int mode) {
    Stage stage(level);
    const throng_character character = stage.spawn({-50, 0, kHover});
    std::fesetround(mode);
    stage.steer(character, {0.75, 0.5, 0}, 60);
    EXPECT_EQ(std::fegetround(), mode);
    std::fesetround(FE_TONEAREST);
    return stage.hash();
  };
  EXPECT_EQ(hash_under(FE_UPWARD), hash_under(FE_TONEAREST));
}

}  // namespace
}  // namespace throng::test
