// Crowds through the command.
#include "tests/support/command.h"

#include <nlohmann/json.hpp>

namespace throng::test {
namespace {

using CrowdRuns = CommandTest;

TEST_F(CrowdRuns, MeasureAStreamAndWriteItForPedPy) {
  write(
      "s.json",
      R"({"duration": 30, "level": [{"box": [[0, 0, -10], [1500, 200, 0]]}], "profiles": {"default": {"radius": 20}},
    "sources": [{"rate": 0.5, "count": 10, "speed": 100, "spawn": {"box": [[99, 99, -5], [101, 101, 5]]},
                 "goals": [{"box": [[1100, 0, -10], [1500, 200, 99]]}], "on_arrival": "leave"}],
    "measures": [{"name": "gate", "line": [[600, 0, 0], [600, 200, 0]]},
                 {"name": "middle", "area": [[400, 0, -10], [800, 200, 99]], "from": 8, "until": 20}]})");
  ASSERT_EQ(command("run s.json --out t.txt --every 3 --summary r.json").status, 0);
  const nlohmann::json summary = nlohmann::json::parse(read("r.json"));
  EXPECT_EQ(summary["characters"], 10);
  EXPECT_NEAR(summary["evacuation_time"], 28, 0.1);
  EXPECT_EQ(summary["lines"][0]["crossings"], 10);
  EXPECT_NEAR(summary["lines"][0]["flow_per_s"], 0.5, 0.01);
  EXPECT_NEAR(summary["areas"][0]["density_per_m2"], 0.25, 0.01);
  EXPECT_NEAR(summary["areas"][0]["speed_m_per_s"], 1, 0.01);

  const std::vector<std::string> rows = lines("t.txt");
  EXPECT_EQ(rows.at(0), "# framerate: 20");
  EXPECT_EQ(rows.at(1), "# id frame x/m y/m z/m");
  EXPECT_THAT(rows.at(2), testing::MatchesRegex("0 1 [01]\\.[0-9]{4} [01]\\.[0-9]{4} 0\\.0215"));
  EXPECT_THAT(rows.back(), testing::StartsWith("9 5"));
}

TEST_F(CrowdRuns, ThatStopOnArrivalMakeRoomForThoseBehind) {
  write("s.json", R"({"duration": 90, "tick_rate": 20, "profiles": {"default": {"preset": "pedestrian"}},
    "level": [{"box": [[0, 0, -10], [1800, 400, 0]]}],
    "crowds": [{"count": 40, "spawn": {"box": [[0, 0, -5], [700, 400, 5]]}, "goals": [{"box": [[1000, 0, -10], [1800, 400, 99]]}]}]})");
  EXPECT_THAT(command("run s.json").out, testing::HasSubstr("40 arrived"));
}

TEST_F(CrowdRuns, MayMindStairsWithNobodyColliding) {
  write("s.json", R"({"duration": 1, "level": [{"box": [[-99, -99, -10], [99, 99, 0]]}], "characters": [{}],
    "profiles": {"default": {"collide_characters": false, "stair_up_factor": 0.5}}})");
  EXPECT_EQ(command("run s.json").status, 0);
}

TEST_F(CrowdRuns, PackOnALatticeAndRefuseWhatCannotFit) {
  const auto room_for = [](int count) {
    return R"({"duration": 0, "level": [{"box": [[0, 0, -10], [500, 400, 0]]}], "profiles": {"default": {"radius": 20}}, "crowds": [{"count": )" +
           std::to_string(count) + "}]}";
  };
  write("s.json", room_for(125));
  EXPECT_EQ(command("run s.json").status, 0);
  EXPECT_TRUE(refuses_scenario(room_for(200), "cannot spawn 200"));
}

TEST_F(CrowdRuns, RefuseJourneysThatMakeNoSense) {
  const auto with = [](const std::string& keys) {
    return R"({"duration": 0, "level": [], "characters": [{)" + keys + "}]}";
  };
  EXPECT_TRUE(refuses_scenario(with(R"("goals": [{}])"), "exactly one"));
  EXPECT_TRUE(refuses_scenario(with(R"("goals": [{"box": [[0, 0, 0], [9, 9, 0]]}])"), "flat"));
  EXPECT_TRUE(refuses_scenario(with(R"("on_arrival": "laeve")"), "leave"));
  EXPECT_TRUE(refuses_scenario(with(R"("speed": {"min": 9, "max": 1})"), "speed.max"));
}

}  // namespace
}  // namespace throng::test
