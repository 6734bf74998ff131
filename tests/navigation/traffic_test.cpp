// Characters with goals give way to each other, and the idle make way for them.
#include "tests/navigation/rush.h"

namespace throng::test {
namespace {

double farthest_move(const Points& before, const Points& after) {
  double most = 0;
  for (std::size_t i = 0; i < before.size(); ++i) most = max(most, length(after[i] - before[i]));
  return most;
}

// A passage along x, too narrow for two.
Mesh passage_for(const throng_profile_def& def, double depth) {
  return ground(1500) + wall_with_doors({0}, 3 * def.radius, depth, 1500);
}

TEST(Traffic, ACrowdFilesThroughADoorForOne) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(passage_for(def, 20), {}, def);
    rush.send_out(ranks(40, 8, {-200, 0, 0}, -80), rush.point({600, 0, 0}, 100));
    EXPECT_EQ(rush.wait_for(40, 45), 40U) << def.walk_speed;
  }
}

TEST(Traffic, OneBacksOutOfAPassageForAnother) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(passage_for(def, 600), {}, def);
    for (const double side : {-1, 1}) rush.send(rush.enter({side * 500, 0, 0}), {-side * 700, 0, 0});
    EXPECT_EQ(rush.wait_for(2, 25), 2U) << def.walk_speed;
    EXPECT_EQ(rush.failures, 0U);
  }
}

TEST(Traffic, OneWhoIsNearerItsGoalLetsAnotherOutOfADeadEnd) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(passage_for(def, 600) + box({300, -100, 0}, {320, 100, 300}), {}, def);
    rush.send(rush.enter({-100, 0, 0}), {250, 0, 0});
    rush.send(rush.enter({200, 0, 0}), {-1200, 0, 0});
    EXPECT_EQ(rush.wait_for(2, 30), 2U) << def.walk_speed;
  }
}

TEST(Traffic, ThoseWhoHavePassedAWaypointGetAwayFromIt) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(ground(1500), {}, def);
    const throng_route exit = rush.route_to({rush.point({1200, 0, 0}, 200)}, {}, true);
    rush.send_all(ranks(64, 8, {-420, 0, 0}, 120), rush.route_to({rush.point({}, 60)}, exit));
    EXPECT_EQ(rush.wait_for(128, 60), 128U) << def.walk_speed;
  }
}

TEST(Traffic, AMobGathersCloselyArrivesAndComesToRest) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(ground(1500), {}, def);
    const Party mob = rush.send_all(ranks(60, 10, {-400, 0, 0}, -100), rush.route_to({rush.point({})}));
    EXPECT_EQ(rush.wait_for(60, 40), 60U) << def.walk_speed;
    rush.pass(2);
    const Points rested = rush.feet_of(mob);
    for (const Vec3d& feet : rested) EXPECT_LT(length(feet), 2.5 * def.radius * std::sqrt(60));
    rush.pass(2);
    EXPECT_EQ(farthest_move(rested, rush.feet_of(mob)), 0);
    EXPECT_EQ(rush.arrivals, 60U);
  }
}

TEST(Traffic, AMobThatCannotArriveComesToRestAndDoesNotClaimTo) {
  Rush rush(ground(1500) + box({-100, -100, 0}, {100, 100, 300}), {}, colliding());
  const Party mob =
      rush.send_all(ranks(30, 6, {-400, 0, 0}, -100), rush.route_to({rush.point({-50, 0, 300})}));
  rush.pass(15);
  const Points rested = rush.feet_of(mob);
  rush.pass(5);
  EXPECT_EQ(farthest_move(rested, rush.feet_of(mob)), 0);
  EXPECT_EQ(rush.arrivals, 0U);
  EXPECT_EQ(rush.failures, 30U);
}

TEST(Traffic, ThoseWhoStopInABoxLeaveItsDoorClear) {
  const auto time_for = [](bool leave) {
    Rush rush(ground(1500) + wall_with_doors({0}, 150, 20, 1500), {}, colliding());
    rush.tick = 0.05;
    rush.send_all(ranks(100, 10, {-200, 0, 0}, -100),
                  rush.route_to({rush.zone({10, -600, 0}, {1210, 600, 0})}, {}, leave));
    EXPECT_EQ(rush.wait_for(100, 60), 100U);
    return rush.time;
  };
  EXPECT_LT(time_for(false), 1.3 * time_for(true));
}

TEST(Traffic, NobodyArrivesOutsideABoxThatIsTooSmallForAll) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(ground(1500), {}, def);
    rush.tick = 0.05;
    rush.send_all(ranks(30, 6, {-400, 0, 0}, -100), rush.route_to({rush.zone({-60, -60, 0}, {60, 60, 0})}));
    while (rush.time < 20) {
      rush.advance();
      for (const throng_event& event : rush.events()) {
        if (event.kind != THRONG_EVENT_ARRIVED) continue;
        EXPECT_LE(largest_of(magnitudes(flat(rush.feet(event.character)))), 60);
      }
    }
    EXPECT_GT(rush.arrivals, 5U);
  }
}

TEST(Traffic, NobodyJoinsAMobThroughAThinWall) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(ground(1500) + wall({0, -1500, 0}, {0, 1500, 0}) +
                  wall({-3 * def.radius, -1500, 0}, {-3 * def.radius, 0, 0}),
              {}, def);
    rush.link(rush.link_def(THRONG_TRAVEL_LADDER, {-1.5 * def.radius, -1400, 0}, {500, -1400, 0}));
    const throng_route route = rush.route_to({rush.point({def.radius + 1, -500, 0})});
    rush.send_all({{def.radius + 1, -500, 0}}, route);
    // A shut gate holds the other beside it, on the wrong side.
    throng_gate_def gate = throng_default_gate_def();
    assign(gate.from, Vec3d{-200, -490, 0});
    assign(gate.to, Vec3d{0, -490, 0});
    gate.rate = 0;
    must(Status::of(throng_add_gate, rush.get(), &gate, nullptr));
    rush.send_all({{-def.radius - 1, -300, 0}}, route);
    EXPECT_EQ(rush.wait_for(2, 10), 1U) << def.walk_speed;
  }
}

TEST(Traffic, OnlyFollowersWithinReachArriveAndAllGoOnWhenTheQuarryDoes) {
  Rush rush(ground(2500), {}, colliding({{"priority", 1}}));
  const throng_character quarry = rush.enter({});
  rush.use(colliding());
  const Party horde = rush.send_all(ranks(40, 8, {-400, 0, 0}, -100), rush.route_after(quarry, 100));
  rush.pass(15);
  EXPECT_TRUE(is_between(static_cast<double>(rush.arrivals), 3, 15));
  const Points rested = rush.feet_of(horde);
  rush.pass(5);
  EXPECT_EQ(farthest_move(rested, rush.feet_of(horde)), 0);
  EXPECT_TRUE(is_near(rush.feet(quarry), {0, 0, kHover}, 0.01));
  rush.set(THRONG_POSITION, quarry, Vec3d{1800, 0, kHover});
  rush.pass(8);
  for (const Vec3d& feet : rush.feet_of(horde)) EXPECT_LT(length(feet - Vec3d{1800, 0, 0}), 600);
}

TEST(Traffic, OneWhoStandsInTheOpenIsWalkedRound) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(ground(1500), {}, colliding());
    const throng_character stander = rush.enter({});
    rush.use(def);
    rush.send(rush.enter({-500, 0, 0}), {500, 0, 0});
    EXPECT_EQ(rush.wait_for(1, 12), 1U);
    EXPECT_LT(length(flat(rush.feet(stander))), kRadius) << def.walk_speed;
  }
}

TEST(Traffic, ThoseWhoStandInAPassageMakeWayEvenIfTheyAreYetToSetOff) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(passage_for(def, 400), {}, def);
    rush.enter({-100, 0, 0});
    const throng_character late = rush.enter({100, 0, 0});
    rush.send(late, {-900, 500, 0});
    rush.set(THRONG_START_DELAY, late, 300.0);
    rush.send(rush.enter({-500, 0, 0}), {900, 0, 0});
    EXPECT_EQ(rush.wait_for(1, 25), 1U) << def.walk_speed;
  }
}

TEST(Traffic, NobodyMovesOneWithMorePriorityAndTheyTakeAnotherDoorOrSayThatTheyAreBlocked) {
  for (const std::vector<double>& doors : {std::vector{0.0, 900.0}, std::vector{0.0}}) {
    Rush rush(ground(1500) + wall_with_doors(doors, 100, 20, 1500), {},
              colliding({{"priority", 1}, {"mass", 1}}));
    const throng_character boss = rush.enter({});
    rush.use(colliding());
    rush.send_out(ranks(3, 1, {-300, 0, 0}, -100), rush.point({500, 0, 0}));
    EXPECT_EQ(rush.wait_for(3, 40), doors.size() == 2 ? 3U : 0U);
    EXPECT_EQ(rush.failures > 0, doors.size() == 1);
    EXPECT_TRUE(is_near(rush.feet(boss), {0, 0, kHover}, 0.01));
  }
}

TEST(Traffic, OneWithMorePriorityNeverBacksOut) {
  Rush rush(passage_for(colliding(), 600), {}, colliding());
  rush.send_out(ranks(5, 1, {-200, 0, 0}, 80), rush.point({-700, 0, 0}, 100));
  rush.use(colliding({{"priority", 1}}));
  const throng_character boss = rush.enter({-290, 0, 0});
  rush.send(boss, {1400, 0, 0});
  for (double x = -290; rush.time < 15; rush.advance())
    EXPECT_GE(rush.feet(boss).x, std::exchange(x, rush.feet(boss).x) - 1);
  EXPECT_EQ(rush.arrivals, 6U);
}

TEST(Traffic, ACrowdStillCrossesAGapThatIsNarrowerThanOneOfIt) {
  for (const throng_profile_def& def : each_kind()) {
    Rush rush(box({-1000, -200, -300}, {0, 200, 0}) + box({def.radius, -200, -300}, {1000, 200, 0}), {}, def);
    rush.send_out(ranks(20, 4, {-100, 0, 0}, -80), rush.point({700, 0, 0}, 100));
    EXPECT_EQ(rush.wait_for(20, 20), 20U) << def.walk_speed;
  }
}

TEST(Traffic, ACrowdTakesAJumpOneAtATimeAndNobodyFallsShort) {
  for_each_seed(6, [](Dice& dice) {
    const Mesh level = box({-1000, -700, -20}, {0, 700, 0}) + box({150, -700, -20}, {1500, 700, 0});
    Rush rush(level, random_setting(dice), each_kind()[static_cast<std::size_t>(dice.whole(0, 2))]);
    rush.tick = 1 / dice.one_of({20, 60});
    rush.link(rush.link_def(THRONG_TRAVEL_JUMP, {-40, 0, 0}, {200, 0, 0}));
    rush.send_out(ranks(20, 5, {-300, 0, 0}, -80), rush.point({1200, 0, 0}, 100));
    EXPECT_EQ(rush.wait_for(20, 120), 20U);
  });
}

TEST(Traffic, OpposedCrowdsPushNobodyOffABridge) {
  for_each_seed(6, [](Dice& dice) {
    const double half_width = dice.between(40, 130);
    const Mesh level = box({-1500, -600, -50}, {-500, 600, 0}) + box({500, -600, -50}, {1500, 600, 0}) +
                       box({-500, -half_width, -50}, {500, half_width, 0});
    throng_profile_def def = each_kind()[static_cast<std::size_t>(dice.whole(0, 2))];
    def.leave_ledges = dice.chance(0.3);
    Rush rush(level, random_setting(dice), def);
    rush.tick = 1 / dice.one_of({20, 60});
    Party all;
    for (const double side : {-1, 1}) {
      const Party group = rush.send_all(ranks(15, 5, {side * 600, 0, 0}, side * 80),
                                        rush.route_to({rush.point({-side * 1200, 0, 0})}));
      all.insert(all.end(), group.begin(), group.end());
    }
    double lowest = 0;
    for (; rush.arrivals < all.size() && rush.time < 90; rush.advance())
      lowest = min(lowest, std::ranges::min(rush.feet_of(all), {}, &Vec3d::z).z);
    EXPECT_EQ(rush.arrivals, all.size());
    // A path that brushes a corner dips this much.
    EXPECT_GT(lowest, -def.radius / 8);
  });
}

}  // namespace
}  // namespace throng::test
