// The keys that change which ways there are: `max_drop`, `links` and `areas`.
#include "tests/tools/journeys.h"

namespace throng::test {
namespace {

using Links = JourneyTest;

TEST_F(Links, AreNotNeededForADropThatTheProfileAllows) {
  const std::string ledge = kField + std::string(R"(, {"box": [[-700, -300, 0], [0, 300, 120]]})");
  const std::string walker =
      R"("characters": [{"position": [-400, 0, 122], "goals": [{"point": [600, 0, 0]}]}])";
  EXPECT_EQ(play(5, ledge, walker + R"(, "profiles": {"default": {"max_drop": 150}})")["arrived"], 1);
  EXPECT_EQ(play(5, ledge, walker + R"(, "profiles": {"default": {"max_drop": 100}})")["arrived"], 0);
}

TEST_F(Links, ThatJumpLeadOneWayUnlessTheyJumpBack) {
  const std::string both = R"("characters": [
      {"position": [-700, 0, 2], "goals": [{"point": [700, 200, 0]}]},
      {"position": [700, -200, 2], "goals": [{"point": [-700, 0, 0]}], "start_delay": 4}],
    "links": [{"kind": "jump", "from": [-50, 0, 0], "to": [300, 0, 0])";
  const nlohmann::json one_way = play(10, kBanks, both + "}]");
  EXPECT_EQ(one_way["arrived"], 1);
  EXPECT_EQ(one_way["never_arrived_list"][0]["id"], 1);
  EXPECT_EQ(play(10, kBanks, both + R"(, "jumps_back": true}])")["arrived"], 2);
}

TEST_F(Links, WithAPenaltyAreTakenOnlyIfTheWayRoundIsLonger) {
  const auto widest_swing = [&](const std::string& penalty) {
    const nlohmann::json summary =
        play(8, kBanks + std::string(R"(, {"box": [[-900, 300, -20], [900, 700, 0]]})"),
             R"("characters": [{"position": [-300, -200, 2], "goals": [{"point": [550, -200, 0]}]}],
                "links": [{"from": [-50, -200, 0], "to": [300, -200, 0], "penalty": )" +
                 penalty + "}]");
    EXPECT_EQ(summary["arrived"], 1);
    return std::ranges::max(track(0), {}, &Vec3d::y).y;
  };
  EXPECT_LT(widest_swing("0"), -100);
  EXPECT_GT(widest_swing("5000"), 250);
}

TEST_F(Links, ThatAreLaddersAreClimbedAtTheirOwnSpeed) {
  const auto time_at = [&](const std::string& speed) -> double {
    return play(10, kField + std::string(R"(, {"box": [[0, -300, 0], [600, 300, 400]]})"),
                R"("characters": [{"position": [-300, 0, 2], "goals": [{"point": [300, 0, 400]}]}],
                   "links": [{"kind": "ladder", "from": [-50, 0, 0], "to": [50, 0, 400], "climb_speed": )" +
                    speed + "}]")["evacuation_time"];
  };
  // 400 cm up, and 100 across.
  EXPECT_THAT(time_at("100") - time_at("400"), testing::AllOf(testing::Gt(2.8), testing::Lt(4)));
  expect_same_in_legs({"0.5", "1", "1.5"});
}

TEST_F(Links, ThatAreWrongAreRefusedByName) {
  const auto refuses_link = [&](const std::string& more, const std::string& words) {
    return refuses_members(R"("links": [{"from": [0, 0, 0])" + more + "}]", "s.json: links[0]" + words);
  };
  const std::string to = R"(, "to": [300, 0, 0], )";
  EXPECT_TRUE(refuses_link("", R"(: the key "to" is missing)"));
  EXPECT_TRUE(refuses_link(R"(, "to": [0, 0, 0])", R"(: "from" and "to" are the same place)"));
  EXPECT_TRUE(refuses_link(R"(, "to": [1, 0])", ".to: must be three numbers"));
  EXPECT_TRUE(
      refuses_link(to + R"("kind": "lader")", R"(.kind: unknown kind "lader"; did you mean "ladder")"));
  EXPECT_TRUE(refuses_link(to + R"("climb_speed": 90)", R"(: "climb_speed" describes a "ladder")"));
  EXPECT_TRUE(refuses_link(to + R"("kind": "ladder", "climb_speed": 0)", ".climb_speed: must be from"));
  EXPECT_TRUE(refuses_link(to + R"("kind": "ladder", "jumps_back": false)", R"(: "jumps_back" describes)"));
  EXPECT_TRUE(refuses_link(to + R"("penalty": -1)", ".penalty: must be from 0"));
}

class Areas : public JourneyTest {
 protected:
  nlohmann::json cross(const std::string& areas) {
    return play(10, kField,
                R"("characters": [{"position": [-600, 0, 2], "goals": [{"point": [600, 0, 0]}]}],
                               "areas": [)" +
                    areas + "]");
  }

  // The walker's Y as it passes the middle.
  double passes_at() {
    return std::ranges::min(track(0), {}, [](const Vec3d& feet) { return abs(feet.x); }).y;
  }

  const std::string door = R"({"box": [[-20, -1100, 0], [20, 1100, 200]], )";
};

TEST_F(Areas, ThatCostEnoughAreWalkedRound) {
  const std::string mud = R"({"box": [[-200, -300, 0], [200, 300, 50]], "cost": )";
  EXPECT_EQ(cross(mud + "1.01}")["arrived"], 1);
  EXPECT_LT(abs(passes_at()), 100);
  EXPECT_EQ(cross(mud + "10}")["arrived"], 1);
  EXPECT_GT(abs(passes_at()), 300);
}

TEST_F(Areas, AreTurnedAndThenMoved) {
  cross(R"({"box": [[-700, -20, 0], [700, 20, 50]], "yaw": 90, "position": [0, -400, 0], "closed": true})");
  EXPECT_THAT(passes_at(), testing::AllOf(testing::Gt(300), testing::Lt(500)));
}

TEST_F(Areas, ThatAreClosedHoldAWalkerUntilTheirScriptOpensThem) {
  EXPECT_EQ(cross(door + R"("closed": true})")["never_arrived"], 1);
  EXPECT_LT(track(0).back().x, 0);
  // A change of cost leaves it closed.
  const nlohmann::json opened =
      cross(door + R"("closed": true, "script": [{"at": 4, "closed": false}, {"at": 1, "cost": 2}]})");
  EXPECT_EQ(opened["arrived"], 1);
  EXPECT_EQ(opened["unreachable"], 1);
  EXPECT_LT(track(0).at(240).x, 0);
}

TEST_F(Areas, KeepTheirPlaceInTheirScriptsOverASave) {
  const nlohmann::json summary =
      cross(door + R"("script": [{"at": 0.25, "closed": true}, {"at": 3, "closed": false}]})");
  EXPECT_GT(summary["evacuation_time"], 3);
  expect_same_in_legs({"0.25", "1", "3", "3.1"});
}

TEST_F(Areas, ThatAreWrongAreRefusedByName) {
  const auto refuses_area = [&](const std::string& more, const std::string& words) {
    return refuses_members(R"("areas": [)" + door + more + "}]", "s.json: areas[0]" + words);
  };
  EXPECT_TRUE(refuses_members(R"("areas": [{"cost": 2}])", R"(areas[0]: the key "box" is missing)"));
  EXPECT_TRUE(refuses_area(R"("cost": 0.5)", ".cost: must be from 1 to 1000"));
  EXPECT_TRUE(refuses_area(R"("closed": 1)", ".closed: must be true or false"));
  EXPECT_TRUE(refuses_area(R"("script": [{"at": 1}])", R"(.script[0]: needs "cost" or "closed")"));
  EXPECT_TRUE(refuses_area(R"("script": [{"at": -1, "cost": 2}])", ".script[0].at: must be from 0"));
  EXPECT_TRUE(refuses_area(R"("script": [{"close": true}])",
                           R"(.script[0]: unknown key "close"; did you mean "closed")"));
}

}  // namespace
}  // namespace throng::test
