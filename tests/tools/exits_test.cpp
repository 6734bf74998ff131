// Exits by name, and those that open or close at a time.
#include "tests/tools/tables.h"

namespace throng::test {
namespace {

class TimedExits : public TableTest {
 protected:
  // `near` and `far` are more keys of an exit 3 m east of the origin, and of one 8 m west.
  void write_exits(const std::string& near, const std::string& far, const std::string& members = kWalker) {
    write("s.json", scene(25, kField,
                          kPedestrians + std::string(R"("tick_rate": 20, "exits": [
      {"name": "near", "box": [[300, -1000, -9], [1000, 1000, 99]])") +
                              near + R"(},
      {"name": "far", "box": [[-1000, -1000, -9], [-800, 1000, 99]])" +
                              far + "}], " + members));
  }

  static constexpr const char* kWalker = R"("characters": [{"speed": 100, "goals": ["near", "far"]}])";
};

TEST_F(TimedExits, OneThatClosesTurnsThoseOnTheirWay) {
  write_exits(R"(, "until": 2)", "");
  const Row row = people().at(0);
  EXPECT_EQ(row.at("exit"), "far");
  EXPECT_NEAR(row.number("distance_m"), 12, 0.6);
}

TEST_F(TimedExits, ANearerOneThatOpensDrawsThemBack) {
  write_exits(R"(, "from": 1)", "");
  const Row row = people().at(0);
  EXPECT_EQ(row.at("exit"), "near");
  EXPECT_NEAR(row.number("distance_m"), 5, 0.6);
}

TEST_F(TimedExits, WithNoneOpenPeopleWaitWhereTheyAre) {
  write_exits(R"(, "until": 1)", R"(, "from": 10)");
  const Row row = people().at(0);
  EXPECT_EQ(row.at("exit"), "far");
  EXPECT_NEAR(row.number("waiting_s"), 9, 0.01);
  EXPECT_NEAR(row.number("arrived_s"), 19.1, 0.5);
  EXPECT_LT(row.number("queueing_s"), 0.6);
  EXPECT_EQ(outcome()["unreachable"], 0);
  EXPECT_LT(length(track(0).at(199) - track(0).at(50)), 1);
}

TEST_F(TimedExits, NobodyArrivesAtAClosedOneByStandingInIt) {
  write_exits(R"(, "until": 0)", R"(, "from": 3)", R"("characters": [
    {"position": [310, 0, 0], "goals": ["near", "far"]},
    {"position": [-900, 500, 0], "goals": [{"point": [-900, 500, 0], "from": 5}]}])");
  const std::vector<Row> rows = people();
  EXPECT_EQ(rows.at(0).at("exit"), "far");
  EXPECT_EQ(rows.at(0).number("set_off_s"), 3);
  EXPECT_NEAR(rows.at(1).number("arrived_s"), 5, 0.06);
}

TEST_F(TimedExits, ThoseWhoAreShutInForGoodAreReported) {
  write_exits(R"(, "until": 1)", R"(, "until": 2)");
  EXPECT_EQ(outcome()["never_arrived_by_cause"], nlohmann::json({{"none of its exits is open", 1}}));
}

TEST_F(TimedExits, HoldThoseFromSourcesAndWaypointsAndSurviveResuming) {
  write_exits(R"(, "until": 3)", R"(, "from": 8)", R"(
    "crowds": [{"count": 8, "spawn": {"box": [[-400, -300, -9], [-300, 300, 9]]}, "on_arrival": "leave",
                "waypoints": [{"box": [[100, -1000, -9], [200, 1000, 99]]}], "goals": ["near", "far"]}],
    "sources": [{"rate": 1, "count": 7, "spawn": {"box": [[200, 600, -9], [250, 900, 9]]},
                 "goals": ["near", "far"], "on_arrival": "leave"}])");
  const nlohmann::json whole = outcome();
  EXPECT_EQ(whole["arrived"], 15);
  EXPECT_LE(whole["exits"][0]["last_time"], 3);
  EXPECT_GT(whole["exits"][1]["first_time"], 12);
  expect_same_in_legs({"2.95", "3", "3.05", "5", "8", "8.05", "11"});
}

TEST_F(TimedExits, SlipsAreRefused) {
  const std::string exits = R"("exits": [{"name": "north", "point": [0, 0, 0]})";
  EXPECT_TRUE(
      refuses_members(exits + R"(], "characters": [{"goals": ["nroth"]}])", R"(did you mean "north"?)"));
  EXPECT_TRUE(refuses_members(exits + R"(, {"name": "north", "point": [9, 0, 0]}])", "an earlier exit"));
  EXPECT_TRUE(refuses_members(R"("characters": [{"goals": ["north"]}])", R"(there are no "exits")"));
  EXPECT_TRUE(refuses_members(R"("exits": [{"point": [0, 0, 0]}])", R"("name" is missing)"));
  EXPECT_TRUE(refuses_members(R"("exits": [{"name": "a"}])", "needs exactly one of"));
  EXPECT_TRUE(refuses_members(R"("exits": [{"name": "a", "point": [0, 0, 0], "from": 5, "until": 4}])",
                              "exits[0].until: must be from 5"));
  EXPECT_TRUE(refuses_members(R"("characters": [{"waypoints": [{"point": [0, 0, 0], "from": 1}]}])",
                              R"(unknown key "from")"));
  EXPECT_TRUE(refuses_members(R"("characters": [{}, {"goals": [{"character": 0, "until": 1}]}])",
                              R"(describe a "point" or a "box")"));
}

}  // namespace
}  // namespace throng::test
