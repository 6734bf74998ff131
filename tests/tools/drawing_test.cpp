// DXF floor plans.
#include <sstream>

#include "simd/angles.h"
#include "tests/support/scenes.h"
#include "tests/tools/level_files.h"
#include "tests/tools/tables.h"
#include "tools/scenario/drawn_places.h"
#include "tools/scenario/level_survey.h"
#include "tools/scenario/scenario_reader.h"

namespace throng::test {
namespace {

// Each word of the parts becomes a line. By default it is in centimetres.
std::string dxf(const std::string& entities, const std::string& blocks = "",
                const std::string& header = "9 $INSUNITS 70 5", const std::string& tables = "") {
  std::istringstream words("0 SECTION 2 HEADER " + header + " 0 ENDSEC 0 SECTION 2 TABLES " + tables +
                           " 0 ENDSEC 0 SECTION 2 BLOCKS " + blocks + " 0 ENDSEC 0 SECTION 2 ENTITIES " +
                           entities + " 0 ENDSEC 0 EOF");
  std::string text;
  for (std::string word; words >> word;) text += word + '\n';
  return text;
}

std::string dxf_line(const std::string& layer, int x0, int y0, int x1, int y1) {
  std::ostringstream text;
  text << " 0 LINE 8 " << layer << " 10 " << x0 << " 20 " << y0 << " 11 " << x1 << " 21 " << y1 << ' ';
  return text.str();
}

std::string dxf_outline(const std::string& layer, const std::vector<std::pair<int, int>>& corners) {
  std::ostringstream text;
  text << " 0 LWPOLYLINE 8 " << layer << " 90 " << corners.size() << " 70 1 ";
  for (const auto& [x, y] : corners) text << "10 " << x << " 20 " << y << ' ';
  return text.str();
}

std::string dxf_box(const std::string& layer, int x0, int y0, int x1, int y1) {
  return dxf_outline(layer, {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}});
}

class Dxf : public TableTest {
 protected:
  using Line = std::vector<Vec3d>;

  tools::DrawnPlan drawn(const std::string& text) {
    return tools::read_dxf_file(write("p.dxf", text), {}, {});
  }
  std::vector<Line> lines_in(const std::string& text) { return drawn(text).layers.at(0).lines; }

  // With p.dxf as its plan.
  std::filesystem::path study(const std::string& plan_keys, const std::string& keys = "",
                              const std::string& bodies = "") {
    return write("s.json", R"({"duration": 60, "tick_rate": 20, )" + (kPedestrians + keys) +
                               R"("level": [{"plan": "p.dxf", )" + plan_keys + "}" + bodies + "]}");
  }

  testing::AssertionResult refuses_drawing(const std::string& text, const std::string& words,
                                           const std::string& flags = "") {
    write("p.dxf", text);
    return refuses("inspect " + flags + " p.dxf", words);
  }
};

TEST_F(Dxf, MakesAWallOfALineHoweverTheFileIsSaved) {
  for (const std::string& text : savings_of(dxf(dxf_line("W", 0, 0, 3000, 4000), "", "9 $INSUNITS 70 4"))) {
    const Mesh mesh = tools::read_level_file(write("P.DXF", text)).shape.mesh;
    ASSERT_EQ(mesh.triangle_count(), 4U);
    EXPECT_EQ(mesh.triangle(2), (Corners{{{0, 0, 0}, {300, 400, 0}, {300, 400, 250}}}));
    EXPECT_DOUBLE_EQ(tools::survey(mesh).walkable_area, 700 * 800);
  }
}

TEST_F(Dxf, TakesUnitsFromTheHeaderUnlessTheyAreGiven) {
  const std::string line = dxf_line("W", 0, 0, 100, 0);
  for (const auto& [unit, centimetres] : {std::pair{"1", 254}, {"2", 3048}, {"6", 10000}, {"14", 1000}})
    EXPECT_EQ(lines_in(dxf(line, "", std::string("9 $INSUNITS 70 ") + unit))[0][1].x, centimetres);
  EXPECT_THAT(command("inspect p.dxf --units ft").out, testing::HasSubstr("3248.0"));
  EXPECT_TRUE(refuses_drawing(dxf(line, "", "9 $INSUNITS 70 0"), "does not give its units"));
}

TEST_F(Dxf, FollowsEachKindOfCurveToHalfACentimetre) {
  const char* spline =
      "0 SPLINE 71 2 72 8 73 5 40 0 40 0 40 0 40 1 40 1 40 2 40 2 40 2 41 1 41 0.70710678 41 1 41 "
      "0.70710678 41 1 10 600 20 0 10 600 20 500 10 100 20 500 10 -400 20 500 10 -400 20 0";
  // Each is the upper half of a circle about [100, 0], from its right end.
  for (const char* entity :
       {"0 ARC 10 100 20 0 40 500 50 360 51 180", "0 ARC 10 100 20 0 40 500 50 0 51 -180",
        "0 LWPOLYLINE 90 2 10 600 20 0 42 1 10 -400 20 0",
        "0 LWPOLYLINE 90 2 10 -600 20 0 42 -1 10 400 20 0 210 0 220 0 230 -1",
        "0 POLYLINE 66 1 0 VERTEX 10 600 20 0 42 1,0 0 VERTEX 10 9 20 9 70 16 0 VERTEX 10 -400 20 0 0 SEQEND",
        "0 ELLIPSE 10 100 20 0 11 500 21 0 40 1 41 0 42 3.141592653589793", spline}) {
    SCOPED_TRACE(entity);
    const Line line = lines_in(dxf(entity)).at(0);
    EXPECT_EQ(line.front(), (Vec3d{600, 0, 0}));
    EXPECT_EQ(line.back(), (Vec3d{-400, 0, 0}));
    EXPECT_LT(line.size(), 80U);
    for (std::size_t i = 1; i < line.size(); ++i) {
      EXPECT_NEAR(length((line[i - 1] + line[i]) * 0.5 - Vec3d{100, 0, 0}), 499.75, 0.26);
      EXPECT_GE(line[i].y, 0);
    }
  }
}

TEST_F(Dxf, MakesAFloorOfClosedOutlinesWithThoseInsideAsHoles) {
  write("p.dxf", dxf("0 ELLIPSE 8 F 10 0 20 0 11 0 21 1000 40 0.5 41 0 42 6.283185307179586 0 CIRCLE 8 F 10 "
                     "0 20 0 40 100 "
                     "0 SOLID 8 F 10 0 20 300 11 100 21 300 12 0 22 400 13 100 23 400" +
                     dxf_line("other", 0, 0, 9000, 0)));
  const Mesh mesh = tools::read_scenario(study(R"("layers": {"floor": "f"})")).level[0].shape->mesh;
  EXPECT_NEAR(tools::survey(mesh).walkable_area / 1e4, kPi * 50 - kPi - 1, 0.2);
  EXPECT_EQ(mesh.bounds().high, (Vec3d{500, 1000, 250}));
}

TEST_F(Dxf, PlacesBlocksInsideBlocksWithTheirScaleTurnGridAndMirror) {
  const std::string blocks =
      "0 BLOCK 2 Post 10 5 20 0" + dxf_line("0", 5, 0, 15, 1) +
      "0 ENDBLK 0 BLOCK 2 Row 0 INSERT 2 POST 10 100 20 0 41 2 42 3 50 90 70 2 71 2 44 40 45 7 0 ENDBLK";
  const std::vector<Line> lines = lines_in(dxf("0 INSERT 2 row 10 1000 20 1 230 -1", blocks));
  EXPECT_THAT(
      lines, testing::ElementsAre(Line{{-1100, 1, 0}, {-1097, 21, 0}}, Line{{-1100, 41, 0}, {-1097, 61, 0}},
                                  Line{{-1093, 1, 0}, {-1090, 21, 0}}, Line{{-1093, 41, 0}, {-1090, 61, 0}}));
}

TEST_F(Dxf, GivesLayerZeroInABlockTheLayerOfItsInsertAndSkipsWhatIsNotShown) {
  const std::string blocks = "0 BLOCK 2 A" + dxf_line("0", 0, 0, 9, 0) + dxf_line("Swing", 0, 0, 0, 9) +
                             dxf_line("0", 1, 1, 9, 9) +
                             "60 1 0 ENDBLK 0 BLOCK 2 B 0 INSERT 8 0 2 A 0 ENDBLK";
  write("p.dxf", dxf("0 INSERT 8 Walls 2 B 0 TEXT 8 WALLS 1 hall" + dxf_line("Frame", 0, 0, 9, 9) + "67 1" +
                         dxf_line("Old", 0, 0, 9, 9),
                     blocks, "9 $INSUNITS 70 6", "0 LAYER 2 Swing 62 -7 0 LAYER 2 Old 70 1"));
  EXPECT_THAT(command("inspect p.dxf").out,
              testing::HasSubstr("  layer      Old: 1 drawn\n  layer      Swing: 1 drawn\n"
                                 "  layer      Walls: 2 drawn, as walls\n  dropped    TEXT entities: 1\n"));
  EXPECT_THAT(command("inspect --walls old,swing p.dxf").out,
              testing::HasSubstr("Swing: 1 drawn, as walls\n  layer      Walls: 2 drawn\n"));
}

TEST_F(Dxf, ReadsLayerNamesInTheCodePageThatItDeclares) {
  const std::string header = "9 $INSUNITS 70 5 9 $DWGCODEPAGE 3 ANSI_1252 9 $ACADVER 1 ";
  for (const auto& [version, name] :
       {std::pair{"AC1015", "W\xE4nde"}, {"AC1015", "W\\U+00E4nde"}, {"AC1027", "Wände"}})
    EXPECT_EQ(drawn(dxf(dxf_line(name, 0, 0, 9, 0), "", header + version)).layers.at(0).name, "Wände");
}

TEST_F(Dxf, RefusesWhatItWouldMisread) {
  const std::string line = dxf_line("W", 0, 0, 900, 0);
  EXPECT_TRUE(
      refuses_drawing(replaced(dxf(line), "900", "9oo"), "p.dxf: line 36: \"9oo\" is not a finite number"));
  EXPECT_TRUE(refuses_drawing(replaced(dxf(line), "0\nEOF\n", ""), "the file is cut short"));
  EXPECT_TRUE(refuses_drawing(replaced(dxf(line), "8\nW", "W"), "line 29: \"W\" is not a DXF group code"));
  EXPECT_TRUE(refuses_drawing("AutoCAD Binary DXF\r\n", "save it as ASCII DXF"));
  EXPECT_TRUE(refuses_drawing(dxf("0 LWPOLYLINE 90 2000000000 10 0 20 0"), "in group 90, but holds 1"));
  EXPECT_TRUE(refuses_drawing(dxf("0 LWPOLYLINE 42 1 10 0 20 0"), "a bulge comes before any corner"));
  EXPECT_TRUE(refuses_drawing(dxf("0 INSERT 2 gone"), "line 28: there is no block \"gone\""));
  EXPECT_TRUE(refuses_drawing(dxf("0 INSERT 2 A", "0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK"), "holds itself"));
  EXPECT_TRUE(
      refuses_drawing(dxf("0 INSERT 2 A 70 9999 71 9999", "0 BLOCK 2 A 0 ENDBLK"), "10,000,000 entities"));
  EXPECT_TRUE(refuses_drawing(dxf("0 INSERT 2 A 70 300 71 300", "0 BLOCK 2 A" + line + "0 ENDBLK"),
                              "100,000 corners"));
  EXPECT_TRUE(refuses_drawing(dxf("0 CIRCLE 40 1e300"), "cm from the origin"));
  EXPECT_TRUE(
      refuses_drawing(dxf(line + "0 MLINE 8 W"), "the MLINE on the layer \"W\" cannot be read", "--walls W"));
  EXPECT_TRUE(refuses_drawing(dxf(line + "0 HATCH 8 H"), "the layer \"H\" has no lines", "--walls H"));
  EXPECT_TRUE(
      refuses_drawing(dxf(line), "nothing on a layer \"V\" for the walls; its layers are W", "--walls V"));
  EXPECT_TRUE(refuses_drawing(dxf(line), "an outline that is not closed, near (0, 0)", "--floor W"));
  EXPECT_TRUE(refuses("inspect m.obj --walls W", "--walls: applies only to a .dxf"));
}

TEST_F(Dxf, RefusesAScenarioThatLeavesItsLayersInDoubt) {
  write("p.dxf",
        dxf(dxf_box("W", 0, 0, 900, 900) + dxf_box("S", 0, 0, 400, 400) + dxf_line("E", 0, 0, 0, 100)));
  const std::string layers = R"("layers": {"exits": "E", "starts": "S"})";
  for (const auto& [plan, keys, words] : {std::tuple<std::string, const char*, const char*>{
                                              R"("height": 90)", "", "level[0].layers: needs \"walls\""},
                                          {layers, R"("crowds": [{"count": 1, "spawn": {"layer": "T"}}], )",
                                           "unknown starting layer \"T\"; did you mean \"S\""},
                                          {layers, R"("crowds": [{"count": 1, "goals": ["E 2"]}], )",
                                           "unknown exit \"E 2\"; did you mean \"E\""},
                                          {layers, R"("exits": [{"name": "E", "point": [0, 0, 0]}], )",
                                           "an exit in a drawing is also called"}}) {
    study(plan, keys);
    EXPECT_TRUE(refuses("run s.json", words));
  }
}

TEST_F(Dxf, GivesExitsWhereTheLevelPutsThemAndCoversASlantingOneClosely) {
  write("p.dxf",
        dxf(dxf_line("E", 500, 0, 800, 300) + dxf_box("E", 0, 0, 100, 200) + dxf_line("W", 0, 0, 9, 0)));
  const auto exits =
      tools::drawn_places_of(
          tools::read_scenario(study(R"("layers": {"exits": "E"}, "yaw": 90, "elevation": 300)")).level)
          .exits;
  ASSERT_EQ(exits.size(), 2U);
  ASSERT_EQ(exits[0].boxes.size(), 1U);
  EXPECT_TRUE(is_near(exits[0].boxes[0].low, {-200, 0, 290}, 1e-9));
  EXPECT_TRUE(is_near(exits[0].boxes[0].high, {0, 100, 400}, 1e-9));
  EXPECT_EQ(exits[1].name, "E 2");
  for (const tools::Bounds& box : exits[1].boxes) {
    for (const Vec3d& corner : {box.low, box.high}) EXPECT_LT(abs(corner.x + corner.y - 500), 40 * sqrt(2.0));
  }
}

TEST_F(Dxf, StartsPeopleInsideAnOutlineButNotInAColumnAndLetsThemOutThroughAnUnbrokenWall) {
  write("p.dxf", dxf(dxf_box("W", 0, 0, 1000, 1000) + dxf_box("W", 100, 100, 240, 240) +
                     dxf_outline("S", {{0, 0}, {900, 0}, {0, 900}}) + dxf_line("E", 1000, 400, 1000, 600)));
  for (const std::string floor : {"", R"(, "floor": "W")"}) {
    study(R"("layers": {"walls": "W", "exits": "E", "starts": "S")" + floor + "}",
          R"("crowds": [{"count": 60, "spawn": {"layer": "s"}, "goals": ["e"], "on_arrival": "leave"}], )");
    const std::vector<Row> rows = people();
    ASSERT_EQ(rows.size(), 60U);
    for (const Row& row : rows) {
      EXPECT_LE(row.number("start_x_cm") + row.number("start_y_cm"), 900);
      EXPECT_EQ(row.at("exit"), "E");
    }
  }
}

TEST_F(Dxf, LetsAStairwellThroughItsWalls) {
  write("p.dxf", dxf(dxf_box("W", 0, 0, 1000, 800) + dxf_box("W", -20, -20, 1020, 820) +
                     dxf_box("S", 0, 0, 1000, 800) + dxf_line("E", 1000, 300, 1000, 500)));
  study(R"("layers": {"walls": "W", "exits": "E"})",
        R"("crowds": [{"count": 10, "spawn": {"layer": "S"}, "goals": ["E"], "on_arrival": "leave"}], )",
        R"(, {"plan": "p.dxf", "layers": {"walls": "W", "starts": "S"}, "elevation": 300},
           {"stairwell": {"door": [-20, 400], "direction": 180, "width": 120}})");
  const std::vector<Row> rows = people();
  ASSERT_EQ(rows.size(), 10U);
  for (const Row& row : rows) {
    EXPECT_NEAR(row.number("start_z_cm"), 300, 5);
    EXPECT_EQ(row.at("exit"), "E");
  }
}

TEST_F(Dxf, EmptiesTheExampleSchoolByBothExits) {
  const std::string out =
      command("run '" THRONG_SOURCE_DIR "/examples/school/school.json' --exits e.csv").out;
  const std::vector<Row> exits = table("e.csv");
  ASSERT_EQ(exits.size(), 2U) << out;
  EXPECT_EQ(exits[0].number("count") + exits[1].number("count"), 250);
  EXPECT_GT(min(exits[0].number("count"), exits[1].number("count")), 50);
}

}  // namespace
}  // namespace throng::test
