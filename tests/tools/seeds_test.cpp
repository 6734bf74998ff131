// `throng run --seed` and `--runs`.
#include <cmath>
#include <set>

#include "tests/tools/tables.h"

namespace throng::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Seeds : public TableTest {
 protected:
  void write_evacuation(double duration = 30) {
    write("s.json", scene(duration, kField, kPedestrians + std::string(R"("tick_rate": 20,
      "crowds": [{"count": 12, "spawn": {"box": [[-900, -900, -10], [0, 900, 10]]}, "on_arrival": "leave",
                  "start_delay": {"min": 0, "max": 5},
                  "goals": [{"name": "east", "box": [[800, -1000, -10], [1000, 1000, 99]]}]}],
      "measures": [{"name": "middle", "line": [[400, -1000, 0], [400, 1000, 0]]},
                   {"name": "unused", "line": [[-990, -1000, 0], [-990, 1000, 0]]},
                   {"name": "hall", "area": [[0, -1000, -10], [800, 1000, 99]]}])")));
  }
};

TEST_F(Seeds, VaryEachKindOfDrawAndRepeatIt) {
  write("places.txt", "0 0 0\n");
  const std::string goal = R"("goals": [{"point": [900, 0, 0]}], )";
  const std::string fixed = R"("spawn": {"file": "places.txt"}, )";
  const std::string speed = R"("speed": {"min": 50, "max": 150})";
  const std::string delay = R"("start_delay": {"min": 0, "max": 0.9})";
  const std::vector<std::string> kinds{
      R"("crowds": [{"count": 3}])",
      R"("crowds": [{"count": 1, )" + fixed + R"("wander": {}}])",
      R"("characters": [{)" + goal + speed + "}]",
      R"("characters": [{)" + goal + delay + "}]",
      R"("sources": [{"rate": 3, "spawn": {"box": [[-500, -500, -9], [500, 500, 9]]}}])",
      R"("sources": [{"rate": 3, )" + fixed + goal + speed + "}]",
      R"("sources": [{"rate": 3, )" + fixed + goal + delay + "}]"};
  for (const std::string& members : kinds) {
    SCOPED_TRACE(members);
    const json plain = play(1, kField, members);
    EXPECT_EQ(outcome("--seed 0"), plain);
    const json first = outcome("--seed 1");
    EXPECT_EQ(outcome("--seed 1"), first);
    const std::set<json> hashes{plain["state_hash"], first["state_hash"], outcome("--seed 2")["state_hash"]};
    EXPECT_EQ(hashes.size(), 3);
  }
}

TEST_F(Seeds, ASnapshotGoesOnOnlyWithItsOwn) {
  write_evacuation();
  const json whole = outcome("--seed 7");
  outcome("--seed 7 --duration 6 --save s.snap");
  EXPECT_EQ(outcome("--seed 7 --resume s.snap"), whole);
  EXPECT_TRUE(refuses("run s.json --resume s.snap", "with seed 7, and cannot go on with seed 0"));
}

TEST_F(Seeds, EachOfSeveralRunsIsTheRunOfItsSeed) {
  write_evacuation();
  const json study = outcome("--seed 4 --runs 3 --people all.csv --exits exits.csv");
  const std::string tracks = read("t.csv");
  ASSERT_EQ(study["runs"].size(), 3);
  std::string rows;
  for (const std::size_t seed : {6U, 5U, 4U}) {
    const json alone = outcome("--people p.csv --seed " + std::to_string(seed));
    for (const auto& part : alone.items()) EXPECT_EQ(study["runs"][seed - 4][part.key()], part.value());
    rows.insert(0, read("p.csv").substr(lines("p.csv")[0].size() + 1));
    EXPECT_EQ(table("exits.csv").at(seed - 4).number("seed"), seed);
  }
  EXPECT_EQ(read("all.csv"), lines("p.csv")[0] + '\n' + rows);
  EXPECT_EQ(tracks, read("t.csv")) << "of the first seed";
  EXPECT_EQ(study["state_hash"], study["runs"][0]["state_hash"]);
}

TEST_F(Seeds, SeveralRunsGiveTheSpreadOfEachMeasure) {
  write_evacuation();
  const json study = outcome("--runs 5");
  for (const std::string measure :
       {"/evacuation_time", "/exits/0/flow_per_s", "/lines/0/last_time", "/areas/0/density_per_m2"}) {
    SCOPED_TRACE(measure);
    std::vector<double> values;
    for (const json& run : study["runs"]) values.push_back(run[json::json_pointer(measure)]);
    std::ranges::sort(values);
    double mean = 0;
    double mean_square = 0;
    for (const double value : values) {
      mean += value / 5;
      mean_square += value * value / 5;
    }
    const json& spread = study["spread"][json::json_pointer(measure)];
    EXPECT_LT(values[0], values[4]);
    EXPECT_NEAR(spread["mean"], mean, 1e-9);
    EXPECT_NEAR(spread["deviation"], std::sqrt((mean_square - mean * mean) * 5 / 4), 1e-7);
    EXPECT_EQ(spread["min"], values[0]);
    EXPECT_EQ(spread["max"], values[4]);
    EXPECT_NEAR(spread["p95"], 0.2 * values[3] + 0.8 * values[4], 1e-9);
  }
  EXPECT_EQ(study["spread"]["lines"][1]["crossings"]["max"], 0);
  EXPECT_TRUE(study["spread"]["lines"][1]["first_time"].is_null());
  EXPECT_THAT(closing_text, HasSubstr("Over 5 runs, with seeds 0 to 4"));
  EXPECT_THAT(closing_text,
              HasSubstr("12.00       0.00      12.00      12.00      12.00  exit \"east\": arrived"));
}

TEST_F(Seeds, RunsThatDoNotEmptyLeaveNoEvacuationTime) {
  write_evacuation();
  const json whole = outcome("--runs 4");
  const double longest = whole["spread"]["evacuation_time"]["max"];
  json slowest;
  for (const json& run : whole["runs"]) {
    if (run["evacuation_time"] == longest) slowest.push_back(run["seed"]);
  }
  write_evacuation(longest - 0.05);
  const json spread = outcome("--runs 4")["spread"];
  EXPECT_TRUE(spread["evacuation_time"].is_null());
  EXPECT_EQ(spread["unfinished_seeds"], slowest);
  EXPECT_THAT(closing_text, HasSubstr("no evacuation time"));
}

TEST_F(Seeds, OneThatLeavesACrowdNoRoomKeepsTheRunsBeforeIt) {
  write("s.json", scene(0, kField, kPedestrians + std::string(R"("crowds": [
    {"count": 1, "spawn": {"box": [[0, 0, -9], [300, 1, 9]]}}, {"count": 1, "spawn": {"box": [[0, 0, -9], [1, 1, 9]]}}])")));
  int seed = 0;
  while (command("run s.json --seed " + std::to_string(seed)).status != 0) ++seed;
  EXPECT_TRUE(
      refuses("run s.json --runs 200 --summary sum.json --seed " + std::to_string(seed), "the files hold"));
  EXPECT_EQ(json::parse(read("sum.json"))["runs"][0]["seed"], seed);
}

TEST_F(Seeds, FlagsThatCannotGoTogetherAreRefused) {
  write_evacuation();
  EXPECT_TRUE(refuses("run s.json --runs 2 --save s.snap", "--save: cannot go with --runs"));
  EXPECT_TRUE(refuses("run s.json --runs 2 --resume s.snap", "--resume: cannot go with --runs"));
  EXPECT_TRUE(refuses("run s.json --runs 0", "from 1 to 10000"));
  EXPECT_TRUE(refuses("run s.json --seed -1", "from 0 to 18446744073709551615"));
  EXPECT_TRUE(refuses("run s.json --seed 18446744073709551615 --runs 2", "past the largest --seed"));
}

}  // namespace
}  // namespace throng::test
