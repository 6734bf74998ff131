// What `throng run` writes.
#include <nlohmann/json.hpp>

#include "tests/support/command.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Runs = CommandTest;

constexpr const char* kWalkers = R"({"duration": 0.05, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]}],
  "profiles": {"default": {"request_uses_accel": false}},
  "characters": [{"position": [1, 2, 2.15], "yaw": 90, "script": [{"at": 0.016666667, "request_velocity": [60, 0, 0]}]}],
  "crowds": [{"count": 2, "wander": {}}]})";

TEST_F(Runs, WritesARowForEachCharacterInEachTick) {
  write("s.json", kWalkers);
  ASSERT_EQ(command("run s.json --out t.csv").status, 0);
  const std::vector<std::string> rows = lines("t.csv");
  ASSERT_EQ(rows.size(), 13U);
  EXPECT_EQ(rows[0], "tick,time,id,x,y,z,vx,vy,vz,yaw,mode");
  EXPECT_EQ(rows[1], "0,0.000000,0,1.0000,2.0000,2.1500,0.0000,0.0000,0.0000,90.0000,walking");
  EXPECT_THAT(rows[6], StartsWith("1,0.016667,2,"));
  EXPECT_EQ(rows[10], "3,0.050000,0,3.0000,2.0000,2.1500,60.0000,0.0000,0.0000,90.0000,walking");
}

TEST_F(Runs, ThinsTicksAndTakesAnotherDuration) {
  write("s.json", kWalkers);
  ASSERT_EQ(command("run s.json --out t.csv --every 30 --duration 1").status, 0);
  EXPECT_EQ(lines("t.csv").size(), 10U);
  EXPECT_THAT(lines("t.csv").back(), StartsWith("60,1.000000,2,"));
}

TEST_F(Runs, SummarisesWithTheSameHashOnAnyBackend) {
  write("s.json", kWalkers);
  const Result result = command("run s.json --summary a.json --threads 7");
  ASSERT_EQ(command("run s.json --summary b.json --backend scalar --threads 1").status, 0);
  const auto summary = nlohmann::json::parse(read("a.json"));
  const auto reference = nlohmann::json::parse(read("b.json"));
  EXPECT_EQ(summary["characters"], 3);
  EXPECT_EQ(summary["ticks"], 3);
  EXPECT_EQ(summary["threads"], 7);
  EXPECT_EQ(reference["backend"], "scalar");
  EXPECT_EQ(summary["state_hash"], reference["state_hash"]);
  EXPECT_GT(summary["ns_per_character_step"], 0);
  EXPECT_GT(summary["worst_tick_ms"], 0);
  EXPECT_THAT(result.out, HasSubstr(summary["state_hash"].get<std::string>()));
}

TEST_F(Runs, RespawnsWhoeverFallsBelowKillZ) {
  write(
      "s.json",
      R"({"duration": 0.5, "tick_rate": 2, "kill_z": -100, "level": [], "characters": [{"position": [5, 0, 0]}]})");
  ASSERT_EQ(command("run s.json --out t.csv").status, 0);
  EXPECT_EQ(lines("t.csv").back(), "1,0.500000,0,5.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,falling");
}

TEST_F(Runs, PutsACrowdOnABareMeshOrInTheTown) {
  write("my level.OBJ", "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 4 3 2 1\n");
  EXPECT_THAT(command("run 'my level.OBJ' --count 5").out,
              HasSubstr("5 characters over 2 triangles for 600 ticks"));
  EXPECT_THAT(command("run --count 50 --duration 1").out, HasSubstr("0 stuck"));
}

TEST_F(Runs, LeavesAnEarlierOutputWhenItIsRefused) {
  write("t.csv", "precious\n");
  write("s.json", kWalkers);
  EXPECT_TRUE(refuses("run s.json --out t.csv --summary missing/s.json", "missing/s.json"));
  EXPECT_THAT(lines("t.csv"), ElementsAre("precious"));
  EXPECT_TRUE(refuses("run s.json --summary s.json", "would overwrite"));
}

}  // namespace
}  // namespace throng::test
