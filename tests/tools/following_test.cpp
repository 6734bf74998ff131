// A character as the goal.
#include "tests/tools/journeys.h"

namespace throng::test {
namespace {

class Following : public JourneyTest {
 protected:
  // It waits to be caught, runs off, and waits again.
  const std::string runner =
      R"({"position": [0, 0, 2], "script": [{"at": 3, "move": [0, 1, 0]}, {"at": 4.2, "move": null}]})";

  double gap_at(std::size_t tick, int one, int other) {
    return length(track(one).at(tick) - track(other).at(tick));
  }
};

TEST_F(Following, CountsOneWhoCatchesUpTwiceOnce) {
  const nlohmann::json summary = play(8, kField,
                                      R"("characters": [
      {"position": [-700, 0, 2], "speed": 400, "goals": [{"character": 1, "reach": 300}]}, )" +
                                          runner + "]");
  EXPECT_THAT(gap_at(179, 0, 1), testing::AllOf(testing::Gt(150), testing::Le(300)));
  EXPECT_GT(gap_at(252, 0, 1), 300);
  EXPECT_LE(gap_at(480, 0, 1), 300);
  EXPECT_EQ(summary["arrived"], 1);
  EXPECT_EQ(summary["never_arrived"], 0);
  EXPECT_LT(summary["evacuation_time"], 3);
}

TEST_F(Following, HasArrivedIfItStartsWithinReach) {
  const nlohmann::json summary =
      play(1, kField,
           R"("characters": [{}, {"position": [100, 0, 2], "goals": [{"character": 0, "reach": 200}]}])");
  EXPECT_EQ(summary["arrived"], 1);
  EXPECT_EQ(summary["never_arrived"], 0);
}

TEST_F(Following, ServesCrowdsAndSourcesAndSurvivesASave) {
  const nlohmann::json summary =
      play(9, kField + std::string(R"(, {"box": [[800, 800, 0], [900, 900, 50]], "from": 0.5})"),
           R"("characters": [)" + runner + R"(],
      "crowds": [{"count": 3, "spawn": {"box": [[-900, -900, -5], [-500, -500, 5]]}, "goals": [{"character": 0, "reach": 250}]},
                 {"count": 2, "spawn": {"box": [[500, -900, -5], [900, -500, 5]]}}],
      "sources": [{"rate": 1, "count": 4, "spawn": {"box": [[-900, 500, -5], [-500, 900, 5]]},
                   "goals": [{"character": 5, "reach": 150}], "on_arrival": "leave"}])");
  EXPECT_EQ(summary["arrived"], 7);
  for (const int id : {1, 2, 3}) EXPECT_LE(gap_at(540, id, 0), 250) << id;
  EXPECT_LT(length(track(9).back() - track(5).back()), 170);
  expect_same_in_legs({"1", "2.9", "3.8", "6"});
}

TEST_F(Following, MayBeAWaypoint) {
  const nlohmann::json summary = play(8, kField, R"("characters": [{"position": [0, 700, 2]},
      {"position": [-700, 0, 2], "waypoints": [{"character": 0}], "goals": [{"point": [700, 0, 0]}]}])");
  EXPECT_EQ(summary["arrived"], 1);
  EXPECT_GT(std::ranges::max(track(1), {}, &Vec3d::y).y, 590);
  EXPECT_GT(track(1).back().x, 600);
}

TEST_F(Following, OneWhoHasLeftSaysSoAlsoAfterASave) {
  const nlohmann::json summary = play(3, kField, R"("characters": [
      {"position": [600, 0, 2], "goals": [{"point": [800, 0, 0]}], "on_arrival": "leave"},
      {"position": [-900, 0, 2], "goals": [{"character": 0}]}])");
  EXPECT_EQ(summary["never_arrived_by_cause"], nlohmann::json({{"its quarry has left", 1}}));
  expect_same_in_legs({"0.1", "2"});
}

TEST_F(Following, ThatIsWrongIsRefusedByName) {
  const auto refuses_goals = [&](const std::string& goals, const std::string& words) {
    return refuses_members(R"("characters": [{}, {"goals": [)" + goals + "]}]",
                           "characters[1].goals" + words);
  };
  EXPECT_TRUE(refuses_goals(R"({"character": 2})",
                            "[0].character: there is no character 2 at the start; ids run from 0 to 1"));
  EXPECT_TRUE(refuses_goals(R"({"character": 1})", "[0].character: character 1 cannot follow itself"));
  EXPECT_TRUE(refuses_goals(R"({"character": -1})", "[0].character: must be a whole number"));
  EXPECT_TRUE(refuses_goals(R"({"character": "0"})", "[0].character: must be a whole number"));
  EXPECT_TRUE(refuses_goals(R"({"character": 0, "reach": 0})", "[0].reach: must be from 1"));
  EXPECT_TRUE(refuses_goals(R"({"character": 0, "point": [0, 0, 0]})", "[0]: needs exactly one of"));
  EXPECT_TRUE(refuses_goals(R"({"point": [0, 0, 0]}, {"character": 0})",
                            R"([1]: a "character" must be the only goal)"));
  EXPECT_TRUE(refuses_members(
      R"("characters": [{}], "crowds": [{"count": 3, "goals": [{"character": 3}]}])",
      "crowds[0].goals[0].character: character 3 is in this crowd, and cannot follow itself"));
  EXPECT_TRUE(refuses_members(
      R"("characters": [{"goals": [{"character": 1}]}], "sources": [{"rate": 1, "spawn": {}}])",
      "those who enter from a source cannot be followed"));
}

}  // namespace
}  // namespace throng::test
