// What must not change how characters with goals move.
#include "jobs/own_threads.h"
#include "tests/navigation/plays.h"
#include "tools/simulation/backends.h"

namespace throng::test {
namespace {

// The ticks before whose step `holds`.
std::vector<int> ticks_when(Script script, const std::function<bool(Play&)>& holds) {
  std::vector<int> ticks;
  perform(script, {.meddle = [&](Play& play, int tick) {
            if (holds(play)) ticks.push_back(tick);
          }});
  return ticks;
}

std::vector<int> ends_and_middle(const std::vector<int>& ticks) {
  return {ticks.front(), ticks[ticks.size() / 2], ticks.back()};
}

TEST(NavigationBits, AreTheSameOnEveryBackend) {
  for (const throng_backend backend : available_backends()) {
    EXPECT_TRUE(keeps_its_bits(busy_yard, {.def = tools::world_def_for(backend, 1)}))
        << tools::backend_name(backend);
  }
  EXPECT_TRUE(keeps_its_bits(rush, {.def = tools::world_def_for(THRONG_BACKEND_SCALAR, 1)}));
}

TEST(NavigationBits, OfPedestriansAndTrafficAreTheSameOnEveryBackendAndAcrossSnapshots) {
  for (const throng_backend backend : available_backends())
    EXPECT_TRUE(keeps_its_bits(foyer, {.def = tools::world_def_for(backend, 1)}))
        << tools::backend_name(backend);
  std::vector<int> ticks(kYardChanges.begin(), kYardChanges.end());
  for (int tick = 1; tick < 300; tick += 7) ticks.push_back(tick);
  EXPECT_TRUE(keeps_its_bits(foyer, {.handovers = ticks}));
}

TEST(NavigationBits, AreTheSameOnAnyThreads) {
  const auto limit = jobs::allow_threads(3);
  for (const Script script : {busy_yard, rush, exodus, long_search, foyer})
    EXPECT_TRUE(keeps_its_bits(script, {.def = tools::world_def_for(THRONG_BACKEND_AUTO, 3)}));
}

TEST(NavigationBits, DoNotDependOnWhetherOrWhenTheMeshIsBaked) {
  const auto baking_at = [](int when) {
    return Staging{.meddle = [when](Play& play, int tick) {
      if (tick == when) play.bake();
    }};
  };
  for (const int when : {0, 1, kYardChanges[0], kYardChanges[3]})
    EXPECT_TRUE(keeps_its_bits(busy_yard, baking_at(when))) << when;
  for (const Script script : {rush, exodus, long_search}) EXPECT_TRUE(keeps_its_bits(script, baking_at(1)));
}

TEST(NavigationBits, DoNotDependOnALoadedBakeThoughBodiesAreThenAddedPlacedAndParked) {
  for (const Script script : {busy_yard, exodus}) {
    const std::unique_ptr<Play> baker = script(one_thread());
    baker->bake();
    const std::vector<std::byte> bytes = baker->saved_bake();
    for (const int when : {0, 3}) {
      const auto load = [&](Play& play, int tick) {
        if (tick == when) must(play.load_bake(bytes));
      };
      EXPECT_TRUE(keeps_its_bits(script, {.meddle = load})) << when;
    }
  }
}

TEST(NavigationBits, DoNotDependOnQueriesOrSaving) {
  Dice dice(10);
  const auto ask = [&](Play& play, int tick) {
    if (tick % 10 > 1) return;
    const Points places = scattered(dice, 2, {-950, -950, 0}, {950, 950, 0});
    play.path(places[0], places[1]);
    play.can_reach(places[1], places[0]);
    play.nearest(places[0], 3000);
    play.pick(places, 1500, 0);
    play.ray(places[0], places[1]);
    if (tick % 50 == 0) play.saved_bake();
    if (tick % 50 == 1) play.snapshot();
  };
  for (const Script script : {busy_yard, exodus}) EXPECT_TRUE(keeps_its_bits(script, {.meddle = ask}));
}

TEST(NavigationBits, AreTheSameWhenEveryoneIsSteppedByList) {
  for (const Script script : {busy_yard, rush, exodus, foyer})
    EXPECT_TRUE(keeps_its_bits(script, {.steps_by_list = true}));
}

TEST(NavigationBits, SurviveARestoreInEveryTick) {
  const auto restore = [](Play& play, int /*tick*/) { must(play.restore(play.snapshot())); };
  EXPECT_TRUE(keeps_its_bits(busy_yard, {.meddle = restore}));
}

TEST(NavigationBits, SurviveRunningAheadAndRewinding) {
  const auto rewind = [](Play& play, int tick) {
    if (tick % 23 != 2) return;
    const std::vector<std::byte> now = play.snapshot();
    play.run(play.ticks / 6);
    must(play.restore(now));
  };
  for (const Script script : {busy_yard, rush, exodus, foyer})
    EXPECT_TRUE(keeps_its_bits(script, {.meddle = rewind}));
}

TEST(NavigationBits, SurviveAFreshWorldAtAnyTick) {
  for_each_seed(2, [](Dice& dice) {
    std::vector<int> ticks(15);
    for (int& tick : ticks) tick = dice.whole(0, 280);
    EXPECT_TRUE(keeps_its_bits(busy_yard, {.handovers = ticks})) << testing::PrintToString(ticks);
  });
}

TEST(NavigationBits, SurviveAFreshWorldJustAfterTheLevelOrADoorChanges) {
  for (const int delay : {0, 1}) {
    std::vector<int> ticks(kYardChanges.begin(), kYardChanges.end());
    for (int& tick : ticks) tick += delay;
    EXPECT_TRUE(keeps_its_bits(busy_yard, {.handovers = ticks})) << delay;
  }
}

TEST(NavigationBits, SurviveAFreshWorldOnALadderInAJumpAndInADrop) {
  for (const throng_travel travel : {THRONG_TRAVEL_LADDER, THRONG_TRAVEL_JUMP, THRONG_TRAVEL_DROP}) {
    const std::vector<int> ticks =
        ticks_when(busy_yard, [&](Play& play) { return play.travel(play.cast[0]) == travel; });
    ASSERT_FALSE(ticks.empty()) << travel;
    EXPECT_TRUE(keeps_its_bits(busy_yard, {.handovers = ends_and_middle(ticks)})) << travel;
  }
}

void expect_to_survive_waiting(Script script, std::size_t least_waiting) {
  std::vector<int> ticks = ticks_when(script, [&](Play& play) { return play.waiting() >= least_waiting; });
  ASSERT_GT(ticks.size(), 1U) << "nobody waits beyond the first tick, so the play is too small";
  ticks.erase(ticks.begin());
  EXPECT_TRUE(keeps_its_bits(script, {.handovers = ends_and_middle(ticks)}));
}

TEST(NavigationBits, SurviveAFreshWorldWhileThousandsWaitForAPath) { expect_to_survive_waiting(rush, 2000); }

TEST(NavigationBits, SurviveAFreshWorldWhileARoutesFieldIsHalfGrown) {
  expect_to_survive_waiting(exodus, 100);
}

TEST(NavigationBits, SurviveAFreshWorldInTheMiddleOfALongSearch) {
  expect_to_survive_waiting(long_search, 1);
}

}  // namespace
}  // namespace throng::test
