// Plans, stairs and stairwells.
#include <set>

#include "tests/tools/tables.h"
#include "tools/scenario/scenario_reader.h"

namespace throng::test {
namespace {

class Buildings : public TableTest {
 protected:
  // Of a hall 12 by 8 m, with more keys.
  static std::string hall(const std::string& keys) {
    return R"~({"plan": "POLYGON ((0 0, 12 0, 12 8, 0 8, 0 0))", )~" + keys + "}, ";
  }

  // Twelve people walk from a storey's corner to the corner at Z = 0, and twelve others then walk back.
  void expect_joined(const std::string& level, int elevation) {
    SCOPED_TRACE(level);
    const auto corner = [](int z) {
      return R"({"box": [[0, 0, )" + std::to_string(z - 5) + "], [300, 200, " + std::to_string(z + 9) + "]]}";
    };
    for (const auto& [from, to] : {std::pair{elevation, 0}, {0, elevation}}) {
      play(150, level,
           kPedestrians + std::string(R"("tick_rate": 20, "crowds": [{"count": 12, "spawn": )") +
               corner(from) + R"(, "on_arrival": "leave", "goals": [)" + corner(to) + "]}]");
      EXPECT_THAT(closing_text, testing::HasSubstr("12 arrived, the last"));
      EXPECT_LT(longest_drop(0), 40) << "a step at a time";
    }
  }

  // In one fall.
  [[nodiscard]] double longest_drop(int id) const {
    double longest = 0;
    double left_at = 0;
    for (const Row& row : table("t.csv")) {
      if (row.number("id") != id) continue;
      if (row.at("mode") == "falling") longest = max(longest, left_at - row.number("z"));
      if (row.at("mode") != "falling") left_at = row.number("z");
    }
    return longest;
  }

  // Of the faces of the level's last body that are level, and face up.
  std::set<double> tread_heights(const std::string& level) {
    const tools::Mesh mesh =
        tools::read_scenario(write("s.json", scene(1, level, R"("crowds": [])"))).level.back().placed_mesh();
    std::set<double> heights;
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
      if (unit(mesh.area_normal(i)).z > 0.999) heights.insert(std::round(mesh.triangle(i)[0].z * 100) / 100);
    }
    return heights;
  }

  testing::AssertionResult refuses_level(const std::string& level, const std::string& words) {
    return refuses_scenario(scene(1, level, R"("crowds": [])"), words);
  }

  static constexpr const char* kFlight =
      R"({"stairs": {"from": [400, 400, 0], "to": [900, 400, 300], "width": 150}})";
};

TEST_F(Buildings, StairsHaveEqualStepsNoHigherThanTheRiser) {
  EXPECT_EQ(tread_heights(R"({"stairs": {"from": [0, 0, 0], "to": [90, 0, 70], "width": 100}})"),
            (std::set{17.5, 35.0, 52.5}));
  EXPECT_EQ(
      tread_heights(R"({"stairs": {"from": [0, 90, 160], "to": [0, 0, 100], "width": 100, "riser": 25}})"),
      (std::set{120.0, 140.0}));
  EXPECT_EQ(tread_heights(R"({"stairwell": {"door": [0, 0], "direction": 0, "width": 100, "riser": 50,
                                            "elevations": [0, 200, 440]}})"),
            (std::set{0.0, 50.0, 100.0, 150.0, 200.0, 240.0, 280.0, 320.0, 360.0, 400.0, 440.0, 690.0}))
      << "the last is the top of the wall between the flights";
}

TEST_F(Buildings, AFlightOpensThroughTheFloorAbove) {
  expect_joined(hall(R"("elevation": [0, 300])") + kFlight, 300);
  expect_joined(hall(R"("elevation": [0, 300])") +
                    R"({"stairs": {"from": [1000, 600, 300], "to": [530, 310, 0], "width": 150}})",
                300);
}

TEST_F(Buildings, FlightsMayStandOverEachOther) {
  expect_joined(
      hall(R"("elevation": [0, 300, 600])") + kFlight +
          R"(, {"stairs": {"from": [400, 400, 0], "to": [900, 400, 300], "width": 150}, "position": [0, 0, 300]})",
      600);
}

TEST_F(Buildings, AWallThatIsHigherThanTheStoreyDoesNotBarTheTopStep) {
  expect_joined(hall(R"("height": 400)") + hall(R"("elevation": 300)") + kFlight, 300);
}

TEST_F(Buildings, OutsideFlightsOpenThroughTheOutlineOntoALanding) {
  expect_joined(hall(R"("elevation": [0, 300])") + R"~(
    {"stairs": {"from": [1220, 300, 0], "to": [1460, 300, 150], "width": 120}},
    {"plan": "POLYGON ((1460 240, 1600 240, 1600 500, 1460 500, 1460 240))", "units": "cm", "elevation": 150},
    {"stairs": {"from": [1460, 440, 150], "to": [1200, 440, 300], "width": 120}})~",
                300);
}

TEST_F(Buildings, StairsOpenIntoAPlanThatIsPlacedAsAMesh) {
  write("hall.wkt", "POLYGON ((0 0, 4 0, 4 -6, 0 -6, 0 0))");
  expect_joined(hall(R"("elevation": 0)") +
                    R"({"mesh": "hall.wkt", "scale": [2, 2, 1], "yaw": 90, "position": [0, 0, 300]}, )" +
                    kFlight,
                300);
}

TEST_F(Buildings, AStairwellServesUnequalStoreysFromInsideOrOutside) {
  for (const std::string keys :
       {R"("door": [1200, 400], "direction": 0)", R"("door": [600, 815], "direction": 90)",
        R"("door": [500, 300], "direction": 25, "turn": "right", "door_width": 90)"})
    expect_joined(
        R"({"stairwell": {"width": 120, )" + keys + "}}, " + hall(R"("elevation": [0, 450])") +
            R"~({"plan": ["POLYGON ((0 0, 12 0, 12 4, 0 4, 0 0))", "POLYGON ((0 4, 12 4, 12 8, 0 8, 0 4))"],
                          "elevation": 730})~",
        730);
}

TEST_F(Buildings, NobodyWhoBlundersAboutFalls) {
  const std::string level = hall(R"("elevation": [0, 300, 600])") + kFlight + R"(,
    {"stairwell": {"door": [1200, 400], "direction": 0, "width": 150, "door_width": 320}})";
  play(30, level, R"("tick_rate": 10, "profiles": {"default": {"radius": 20, "walk_speed": 200}}, "crowds": [
    {"count": 60, "wander": {}, "spawn": {"box": [[300, 0, -5], [1800, 800, 610]]}}])");
  std::map<std::string, double> fastest_falls;
  for (const Row& row : table("t.csv"))
    fastest_falls[row.at("id")] = min(fastest_falls[row.at("id")], row.number("vz"));
  ASSERT_EQ(fastest_falls.size(), 60);
  for (const auto& [id, speed] : fastest_falls) EXPECT_GT(speed, -300) << id;
}

TEST_F(Buildings, RailsKeepAWalkerOnTheSteps) {
  for (const bool has_rails : {true, false}) {
    play(3,
         kField + std::string(R"(, {"stairs": {"from": [0, 0, 0], "to": [500, 0, 300], "width": 150)") +
             (has_rails ? "}}" : R"(, "rail": 0}})"),
         R"("characters": [{"position": [400, 0, 270], "script": [{"move": [0, 1, 0]}]}])");
    EXPECT_EQ(track(0).back().z > 200, has_rails);
  }
}

TEST_F(Buildings, TheFiveStoreyExampleEmptiesByBothStairwells) {
  std::filesystem::copy(THRONG_SOURCE_DIR "/examples/office", path(""));
  std::filesystem::rename(path("office.json"), path("s.json"));
  std::map<std::string, std::set<double>> floors;
  for (const Row& row : people()) floors[row.at("group")].insert(row.number("start_z_cm"));
  EXPECT_EQ(floors.size(), 5);
  EXPECT_EQ(floors["fourth floor"].size(), 1);
  EXPECT_EQ(summary["arrived"], 300);
  EXPECT_EQ(summary["unreachable"], 0);
  EXPECT_GT(summary["lines"][0]["crossings"], 80);
  EXPECT_GT(summary["lines"][1]["crossings"], 80);
}

TEST_F(Buildings, SlipsAreRefused) {
  const std::string storeys = hall(R"("elevation": [0, 320])");
  EXPECT_TRUE(
      refuses_level(storeys + kFlight, "no floor at [900, 400, 300]; the nearest plan's elevation is 320"));
  EXPECT_TRUE(
      refuses_level(hall(R"("elevation": [0, 300], "units": "cm")") + kFlight, "a plan in metres unless"));
  EXPECT_TRUE(
      refuses_level(storeys + R"({"stairwell": {"door": [1200, 400], "direction": 180, "width": 120}})",
                    "its door opens onto 0 plans"));
  EXPECT_TRUE(refuses_level(
      hall(R"("elevation": [0, 3])") + R"({"stairwell": {"door": [0, 400], "direction": 180, "width": 120}})",
      "two are at 0 and 3"));
  EXPECT_TRUE(
      refuses_level(R"({"stairs": {"from": [0, 0, 0], "to": [0, 0, 300], "width": 120}})", "is too steep"));
  EXPECT_TRUE(refuses_level(R"({"stairs": {"from": [0, 0, 0], "to": [90, 0, 0], "width": 120}})",
                            "differ in height"));
  EXPECT_TRUE(refuses_level(R"({"stairs": {"from": [0, 0, 0], "to": [500, 0, 300], "width": 1.2}})",
                            "width: must be from 30"));
  EXPECT_TRUE(refuses_level(R"({"stairs": {}, "scale": 2})", "does not apply to stairs"));
  EXPECT_TRUE(refuses_level(hall(R"("elevation": [0, 300, 300])") + kField, "elevation[2]: must be above"));
  EXPECT_TRUE(refuses_level(R"({"plan": "floor.svg"})", "must name a .wkt or .dxf file"));
  EXPECT_TRUE(refuses_level(R"~({"plan": "POLYGON ((0 0, 1 0, 1 1))"})~", "level[0].plan"));
  EXPECT_TRUE(refuses_level(R"({"box": [[0, 0, 0], [9, 9, 9]], "elevation": 3})", R"(describes a "plan")"));
}

}  // namespace
}  // namespace throng::test
