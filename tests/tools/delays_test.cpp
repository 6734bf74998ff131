// What holds people back: gates, waits at waypoints, and log-normal draws.
#include "tests/support/stage.h"
#include "tests/tools/tables.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

class Delays : public TableTest {
 protected:
  // In order, from 20,000 members of a crowd, or of a source that has let them all in at once.
  std::vector<double> draws(throng_field field, const std::string& keys, bool of_source = false) {
    const std::string start = of_source ? R"("sources": [{"rate": 1e7, "spawn": {}, )" : R"("crowds": [{)";
    const tools::Scenario scenario = tools::read_scenario(
        write("s.json", scene(1, kField,
                              R"("profiles": {"default": {"collide_characters": false}}, )" + start +
                                  R"("count": 20000, "goals": [{"point": [0, 0, 500]}], )" + keys + "}]")));
    tools::Simulation simulation(scenario, one_thread());
    if (of_source) simulation.tick();
    std::vector<double> values = simulation.numbers(field);
    std::ranges::sort(values);
    return values;
  }

  testing::AssertionResult refuses_delay(const std::string& delay, const std::string& words) {
    return refuses_members(
        R"("characters": [{"goals": [{"point": [0, 0, 0]}], "start_delay": )" + delay + "}]", words);
  }

  void write_errands(const std::string& wait) {
    write("s.json", scene(30, kField,
                          kPedestrians + std::string(R"("tick_rate": 20, "crowds": [{"count": 10,
      "spawn": {"box": [[-510, -900, -9], [-500, 900, 9]]}, "speed": 100, "on_arrival": "leave",
      "waypoints": [{"box": [[0, -1000, -9], [100, 1000, 99]], "wait": )") +
                              wait + R"(}],
      "goals": [{"box": [[500, -1000, -9], [600, 1000, 99]]}]}])"));
  }
};

TEST_F(Delays, ALogNormalTakesItsPercentiles) {
  const std::vector<double> delays =
      draws(THRONG_START_DELAY, R"("start_delay": {"log_normal": {"p1": 30, "p99": 120}})");
  EXPECT_NEAR(delays.at(200), 30, 1);
  EXPECT_NEAR(delays.at(10'000), 60, 1);
  EXPECT_NEAR(delays.at(19'800), 120, 4);
}

TEST_F(Delays, ALogNormalTakesItsLogarithmsAShiftAndACut) {
  const std::vector<double> delays =
      draws(THRONG_START_DELAY,
            R"("start_delay": {"log_normal": {"mu": 4, "sigma": 0.5, "shift": 400}, "max": 700})");
  EXPECT_GT(delays.front(), 400);
  EXPECT_NEAR(delays.at(10'000), 400 + std::exp(4), 1);
  EXPECT_NEAR(delays.at(16'827), 400 + std::exp(4.5), 2) << "one sigma up";
  EXPECT_LT(delays.back(), 700);
}

TEST_F(Delays, ALogNormalTakesItsMeanForCrowdsAndSources) {
  const std::string shape = R"({"log_normal": {"mean": 100, "deviation": 75}})";
  for (const bool of_source : {false, true}) {
    // The median is the mean over the root of 1 + 0.75^2.
    EXPECT_NEAR(draws(THRONG_WALK_SPEED, R"("speed": )" + shape, of_source).at(10'000), 80, 2);
    EXPECT_NEAR(draws(THRONG_START_DELAY, R"("start_delay": )" + shape, of_source).at(10'000), 80, 2);
  }
}

TEST_F(Delays, AWaitAtAWaypointIsNeitherWalkingNorQueueing) {
  write_errands("6");
  for (const Row& row : people()) {
    EXPECT_EQ(row.number("set_off_s"), 0);
    EXPECT_NEAR(row.number("waiting_s"), 6, 0.06);
    EXPECT_LT(row.number("queueing_s"), 1);
    EXPECT_NEAR(row.number("arrived_s"), 16.5, 1);
  }
  EXPECT_EQ(outcome("--duration 9")["never_arrived_by_cause"],
            nlohmann::json({{"waiting at a waypoint", 10}}));
}

TEST_F(Delays, WaitsDifferByPersonAndSeedAndSurviveResuming) {
  write_errands(R"({"log_normal": {"p1": 2, "p99": 12}, "max": 15})");
  const std::vector<Row> rows = people("--runs 2");
  EXPECT_NE(rows.at(0).at("waiting_s"), rows.at(1).at("waiting_s"));
  EXPECT_NE(rows.at(0).at("waiting_s"), rows.at(10).at("waiting_s"));
  expect_same_in_legs({"3", "7"});
}

TEST_F(Delays, AGatePassesItsRateAndIsMeasuredUnderItsName) {
  write("s.json", scene(40, R"~({"plan": "POLYGON ((0 0, 5 0, 5 2, 10 2, 10 3, 5 3, 5 5, 0 5, 0 0))"})~",
                        kPedestrians + std::string(R"("tick_rate": 20,
    "gates": [{"name": "turnstile", "line": [[600, 200, 0], [600, 300, 0]], "rate": 0.4}],
    "crowds": [{"count": 12, "spawn": {"box": [[0, 0, -9], [450, 500, 9]]}, "on_arrival": "leave",
                "goals": [{"box": [[900, 200, -9], [1000, 300, 99]]}]}])")));
  double longest_queue = 0;
  for (const Row& row : people()) longest_queue = max(longest_queue, row.number("queueing_s"));
  EXPECT_GT(longest_queue, 15);
  EXPECT_EQ(summary["lines"][0]["name"], "turnstile");
  EXPECT_EQ(summary["lines"][0]["crossings"], 12);
  EXPECT_NEAR(summary["lines"][0]["flow_per_s"], 0.4, 0.02);
  expect_same_in_legs({"4", "11.3"});
}

TEST_F(Delays, SlipsAreRefused) {
  EXPECT_TRUE(refuses_delay(R"({"log_normal": {"mean": 60, "sigma": 1}})", "needs exactly one pair"));
  EXPECT_TRUE(refuses_delay(R"({"log_normal": {"p1": 60, "p99": 30}})", R"(must be above "p1")"));
  EXPECT_TRUE(refuses_delay(R"({"log_normal": {"mu": 60, "sigma": 30}})", "mu: must be from -13 to 13"));
  EXPECT_TRUE(
      refuses_delay(R"({"log_normal": {"mean": 60, "deviation": 9}, "max": 50})", "has a mean of 60"));
  EXPECT_TRUE(refuses_delay(R"({"log_normal": {"mu": 1, "sigma": 4}})", "has a deviation of"));
  EXPECT_TRUE(refuses_delay(R"({"log_normal": true, "mean": 60, "deviation": 9})", R"(inside "log_normal")"));
  EXPECT_TRUE(refuses_members(R"("characters": [{"speed": {"log_normal": {"p1": 1, "p99": 2, "shift": 3}}}])",
                              "shift: applies only to"));
  EXPECT_TRUE(
      refuses_members(R"("characters": [{"waypoints": [{"point": [0, 0, 0], "wait": 1}]}])", "to go on to"));
  EXPECT_TRUE(refuses_members(R"("characters": [{"goals": [{"point": [0, 0, 0], "wait": 1}]}])",
                              R"(unknown key "wait")"));
  EXPECT_TRUE(refuses_members(R"("gates": [{"line": [[0, 0, 0], [0, 0, 90]], "rate": 1}])",
                              "gates[0].line: must be from 1"));
  EXPECT_TRUE(refuses_members(R"("gates": [{"line": [[0, 0, 0], [0, 90, 0]], "rate": -1}])",
                              "gates[0].rate: must be from 0"));
}

}  // namespace
}  // namespace throng::test
