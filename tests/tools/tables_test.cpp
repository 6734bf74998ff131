// `throng run --people` and `--exits`.
#include "tests/tools/tables.h"

#include "tools/output/csv_cells.h"

namespace throng::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Tables : public TableTest {
 protected:
  void write_hall() {
    write("s.json", scene(20, kField, kPedestrians + std::string(R"("tick_rate": 20,
      "exits": [{"name": "west", "box": [[-1000, -1000, -9], [-800, 1000, 99]]},
                {"name": "east", "box": [[800, -1000, -9], [1000, 1000, 99]]},
                {"name": "spare", "point": [0, 900, 0]}],
      "crowds": [{"name": "staff", "count": 20, "goals": ["west", "east"], "on_arrival": "leave",
                  "start_delay": {"min": 0, "max": 4}, "spawn": {"box": [[-600, -600, -9], [600, 600, 9]]}}],
      "sources": [{"name": "guests", "rate": 2, "count": 10, "from": 2, "goals": ["east"], "on_arrival": "leave",
                   "spawn": {"box": [[100, -600, -9], [300, 600, 9]]}}])")));
  }

  static std::string cell_of(std::string_view name) {
    std::string row;
    tools::append_name(row, name);
    row.pop_back();
    return row;
  }
};

TEST_F(Tables, GiveAWalkersTimesAndDistance) {
  write("s.json", scene(15, kField, kPedestrians + std::string(R"("characters": [
    {"name": "Ann", "position": [-500, 100, 0], "speed": 100, "start_delay": 2, "on_arrival": "leave",
     "goals": [{"name": "door", "box": [[500, -900, -9], [900, 900, 99]]}]},
    {"position": [0, -500, 0], "goals": [{"point": [320, -500, 0]}]},
    {"position": [0, 700, 0]},
    {"position": [-900, -900, 0], "start_delay": 99, "goals": [{"point": [320, -500, 0]}]}])")));
  const std::vector<Row> rows = people();
  ASSERT_EQ(rows.size(), 4);
  EXPECT_THAT(lines("p.csv")[1], StartsWith(R"(0,0,"Ann",,-500.0,100.0,0.0,"door",0.000,2.000,)"));
  EXPECT_NEAR(rows[0].number("arrived_s"), 12.1, 0.3);
  EXPECT_NEAR(rows[0].number("distance_m"), 10.01, 0.1);
  EXPECT_LT(rows[0].number("queueing_s"), 0.3);
  EXPECT_EQ(rows[1].at("group"), "characters[1]");
  EXPECT_EQ(rows[1].at("exit"), "characters[1].goals[0]");
  EXPECT_NEAR(rows[1].number("distance_m"), 3, 0.05);
  EXPECT_EQ(lines("p.csv")[3], R"(0,2,"characters[2]",,0.0,700.0,0.0,,0.000,,,0.000,0.000,0.000)");
  EXPECT_EQ(rows[3].at("set_off_s") + rows[3].at("arrived_s") + rows[3].at("exit"), "");
  EXPECT_EQ(summary["exits"].size(), 2) << "goals at one place are one exit";
}

TEST_F(Tables, CountTheTimeHeldUpAsQueueing) {
  write("s.json", scene(20, kField, kPedestrians + std::string(R"(
    "areas": [{"box": [[0, -1000, 0], [20, 1000, 200]], "closed": true, "script": [{"at": 8, "closed": false}]}],
    "characters": [{"position": [-200, 0, 0], "speed": 100, "goals": [{"point": [300, 0, 0]}]}])")));
  const Row row = people().at(0);
  EXPECT_GT(row.number("queueing_s"), 5.5);
  EXPECT_NEAR(row.number("arrived_s") - row.number("queueing_s"), row.number("distance_m"), 0.6);
}

TEST_F(Tables, DoNotCountARespawnAsWalking) {
  write("s.json", scene(6, kField, R"("kill_z": -50, "characters": [
    {"position": [800, 0, 0], "speed": 100, "script": [{"move": [1, 0, 0]}]}])"));
  EXPECT_NEAR(people().at(0).number("distance_m"), 5.9, 0.3);
  EXPECT_GT(summary["respawns"], 0);
}

TEST_F(Tables, OfPeopleAndOfExitsAgree) {
  write_hall();
  const std::vector<Row> rows = people("--exits e.csv");
  ASSERT_EQ(rows.size(), 30);
  std::map<std::string, std::vector<double>> times;
  for (const Row& row : rows) {
    times[row.at("exit")].push_back(row.number("arrived_s"));
    const double id = row.number("id");
    EXPECT_EQ(row.at("group"), id < 20 ? "staff" : "guests");
    EXPECT_NEAR(row.number("entered_s"), id < 20 ? 0 : 2 + (id - 20) / 2, 0.11);
    const double side = row.at("exit") == "east" ? 1 : -1;
    EXPECT_NEAR(row.number("distance_m"), 8.5 - side * row.number("start_x_cm") / 100, 0.55) << id;
  }
  const std::vector<Row> exits = table("e.csv");
  for (const Row& exit : {exits.at(0), exits.at(1)}) {
    const std::vector<double>& own = times[exit.at("exit")];
    const auto [first, last] = std::ranges::minmax(own);
    EXPECT_EQ(exit.number("count"), own.size());
    EXPECT_EQ(exit.number("first_s"), first);
    EXPECT_EQ(exit.number("last_s"), last);
    EXPECT_NEAR(exit.number("flow_per_s"), (exit.number("count") - 1) / (last - first), 1e-3);
  }
  EXPECT_EQ(lines("e.csv").at(3), R"(0,"spare",0,,,)");
}

TEST_F(Tables, ChangeNothingInTheRunAndAreWholeAfterResuming) {
  write_hall();
  const nlohmann::json plain = outcome();
  EXPECT_EQ(outcome("--people whole.csv --exits whole_exits.csv"), plain);
  outcome("--duration 3.3 --save s.snap");
  outcome("--duration 6 --resume s.snap --save s.snap");
  EXPECT_EQ(outcome("--resume s.snap --people p.csv --exits e.csv"), plain);
  EXPECT_EQ(read("p.csv"), read("whole.csv"));
  EXPECT_EQ(read("e.csv"), read("whole_exits.csv"));
}

TEST_F(Tables, ThatASnapshotCannotFillAreRefused) {
  write("s.json", scene(6, kField, R"("characters": [{}])"));
  outcome("--duration 5 --save s.snap");
  write("p.csv", "earlier");
  EXPECT_TRUE(refuses("run s.json --resume s.snap --people p.csv", "give --people to the run that saves it"));
  EXPECT_EQ(read("p.csv"), "earlier");

  std::filesystem::copy(THRONG_SOURCE_DIR "/tests/compatibility/0.1.0", path(""));
  EXPECT_TRUE(refuses("run hall.json --resume hall.save --exits e.csv", "did not count arrivals by exit"));
}

TEST_F(Tables, BadNamesAndFilesAreRefused) {
  EXPECT_TRUE(refuses_members(R"("crowds": [{"count": 1, "name": ""}])", "crowds[0].name: must be a name"));
  EXPECT_TRUE(refuses_members(R"("characters": [{"name": "a\u0000"}])", "control characters"));
  EXPECT_TRUE(refuses_members(R"("characters": [{"name": 7}])", "must be text"));
  write("s.json", scene(1, kField, R"("characters": [{}])"));
  EXPECT_TRUE(refuses("run s.json --exits e.csv", "nobody has \"goals\""));
  EXPECT_TRUE(refuses("run s.json --people p.xlsx", "must end in .csv"));
  EXPECT_TRUE(refuses("run s.json --people p.csv --out p.csv", "would overwrite"));
}

TEST_F(Tables, KeepNamesAsTextInASpreadsheet) {
  for (const std::string name : {"=1+1", "+1", "-1", "@SUM(A1)", "007", "1-2", "1e5", ".5", "(5)", "$5", "€5",
                                 " =1", "\t=1", "＝1", "TRUE", "Mar 1", "SEPT2", "#N/A", "'quoted'"})
    EXPECT_EQ(cell_of(name), "\"'" + name + '"');
  for (const std::string name : {"Exit 1", "a,b", "a;b", "two\nlines", "May", "Marina 2", "Östra", "出口"})
    EXPECT_EQ(cell_of(name), '"' + name + '"');
  EXPECT_EQ(cell_of(R"(the "big" door)"), R"("the ""big"" door")");
}

TEST_F(Tables, AreMarkedAsUtf8OnlyIfANameNeedsIt) {
  write("s.json", scene(0, kField, R"("characters": [{"name": "Zoë", "goals": [{"point": [500, 0, 0]}]}])"));
  outcome("--people p.csv --exits e.csv");
  EXPECT_THAT(read("p.csv"), StartsWith("\xEF\xBB\xBFseed,id,"));
  EXPECT_THAT(read("p.csv"), HasSubstr("\"Zoë\""));
  EXPECT_THAT(read("e.csv"), StartsWith("seed,exit,"));
}

}  // namespace
}  // namespace throng::test
