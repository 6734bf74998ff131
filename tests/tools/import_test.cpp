// Files as editors and exporters save them.
#include "tests/support/scenes.h"
#include "tests/tools/level_files.h"
#include "tools/import/spawn_file.h"
#include "tools/messages.h"
#include "tools/scenario/scenario_reader.h"

namespace throng::test {
namespace {

using Import = LevelFileTest;

double area_of(const Mesh& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) area += length(mesh.area_normal(i)) / 2;
  return area;
}

TEST_F(Import, ReadsTheSameTriangleHoweverAnObjIsSaved) {
  const std::string plain = "v 1 2 3\nv 4 2 3\nv 1 2 5\nf 1 2 3\n";
  for (const std::string& text :
       {plain, "\xEF\xBB\xBF" + plain, as_utf16(plain),
        std::string("v 1 2 3\r\nv 4 2 3\r\nv 1 2 5\r\nf 1 2 3"),
        std::string("  v\t1 2 3 # corner\nv +4 2e0 3.\nv 1 2 \\\n 5\nf -3 -2 -1\n"),
        std::string(
            "mtllib gone.mtl\nv 1 2 3 1 0 0\nv 4 2 3 0 1 0\nv 1 2 5 0 0 1\nusemtl x\nf 1/9/9 2//9 3/9\n")}) {
    const Mesh mesh = tools::read_level_file(write("m.obj", text)).shape.mesh;
    ASSERT_EQ(mesh.triangle_count(), 1U);
    EXPECT_EQ(mesh.triangle(0),
              (std::array<Vec3d, 3>{{{100, -300, 200}, {400, -300, 200}, {100, -500, 200}}}));
  }
}

TEST_F(Import, KeepsTheNotchOfAConcavePolygon) {
  const auto file = write("m.obj", "v 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n");
  EXPECT_NEAR(area_of(tools::read_level_file(file).shape.mesh), 30000, 1e-6);
}

TEST_F(Import, ConvertsUnitsAndAxes) {
  tools::Axes axes;
  axes.set_units("ft", "");
  axes.set_up("z", "");
  EXPECT_TRUE(is_near(tools::read_spawn_file(write("p.txt", "# feet\n\n1 2 3\n"), axes).at(0),
                      {30.48, 60.96, 91.44}, 1e-9));
}

TEST_F(Import, RefusesAnObjVertexThatWouldShiftOrVanish) {
  const std::string rest = "\nv 9 0 0\nv 0 0 9\nv 9 0 9\nf 1 2 3\n";
  EXPECT_TRUE(refuses_level("m.obj", "v1 0 0" + rest, "line 1: \"v1\" does not start an OBJ record"));
  EXPECT_TRUE(refuses_level("m.obj", "v 1 000.5 2 000.5 0" + rest, "line 1: a vertex needs three numbers"));
}

TEST_F(Import, ReadsAnObjWithColoursThatAreNoNumbersAndFacesThatAreLines) {
  const tools::LevelFile level = import(
      "m.obj", "v 1 2 3 nan -nan(ind) inf\nv 4 2 3 0.5 1.#QNAN 0\nv 1 2 5 1e999\nf 1 2\nf 1 2 3\nf 3\n");
  EXPECT_EQ(level.shape.mesh.triangle(0), (Corners{{{1, 2, 3}, {4, 2, 3}, {1, 2, 5}}}));
  EXPECT_EQ(level.dropped, (tools::Dropped{{"faces with under three corners", 2}}));
  EXPECT_TRUE(refuses_level("m.obj", "v 0 0 0 v 1 0 0\n", "line 1: \"v\" is not a finite number"));
}

TEST_F(Import, NamesTheLineOfBytesThatAreNotText) {
  EXPECT_TRUE(refuses_level("m.obj", as_utf16("v 0 0 0\n").substr(2), "m.obj: line 1: has a zero byte"));
  EXPECT_TRUE(
      refuses_level("m.stl", as_utf16("solid" + std::string(99, ' ')).substr(2), "with a byte-order mark"));
  EXPECT_TRUE(refuses_level("m.obj", as_utf16("#\n#") + "\x01\xDC", "m.obj: line 2: is not valid UTF-16"));
  EXPECT_TRUE(refuses_level("m.obj", as_utf16("#\n\n#") + "v", "m.obj: line 3: is not valid UTF-16"));
}

TEST_F(Import, ReadsATableWithTitlesNotesAndDecimalCommasAsACleanOne) {
  for (const char* text :
       {"Places as x y z in metres\nSaved 12 03 2024\n\nx,y,z\n1.5,2,3\n,,\n4,5,6\n",
        "Spawn places\n1.5 2 3\n4 5 6", "note,x,y,z\n\"by door #2,\n\"\"east\"\"\",1.5,2,3\n,4,5,6",
        "x,y,z,note\n1.5,2,3,\"was at\n7,8,9,once\"\n4,5,6,", "x,y,z,note\n1.5,2,3,\"\n4,5,6,\"\n",
        "x,y,z,note\n1.5,2,3,5\" pipe\n4,5,6,7\" pipe", "Plan 3;;\nX;Y;Z\n1,5;2;3\n4,000;5;6",
        "1,5;2;3\n4;5;6", "1,5\t2\t3\n4\t\t5\t6", "x,y,z\n\"1,5\",2,3\n4,5,6",
        "full name\tx\ty\tz\tnote\nRoom 1\t1,5\t2\t3\t\n\t4\t5\t6\tby a door",
        "x\t\ty\tz\n1.5 2 3\n4\t\t5\t\t6", "X (m) | Y (m) | Z [m]\n1.5 | 2 | 3\n4 | 5 | 6"}) {
    EXPECT_THAT(tools::read_spawn_file(write("p.csv", text), {}),
                testing::ElementsAre(Vec3d{150, -300, 200}, Vec3d{400, -600, 500}))
        << text;
  }
}

TEST_F(Import, NamesWhatIsAmbiguousInATable) {
  for (const auto& [text, words] :
       {std::pair{"x;y;z\n1;2;3\n1,250;2;3", "line 3: the comma in \"1,250\" may mark"},
        {"1,5;2;3\n1.250;2;3", "line 2: the file has both \"1,5\" and \"1.250\""},
        {"Al,1,2,3\nname,x,y,z\nZoe,4,5,6", "line 1: is a row above the header"},
        {"name\tx\ty\tz\nRoom 1\t\t2\t3", "line 2: \"\" is not a finite number"},
        {"1.250,5;2;3", "no mark between thousands"},
        {"north,east,up\n1,2,3", "line 1: is neither a place nor a header"},
        {"x (mm),y (mm),z (mm)\n1,2,3", "\"x (mm)\", but is read in m"},
        {"n,x,y,z\n\"a\nb\",1,2,3\nc,1,two,3", "line 4: \"two\""}}) {
    write("p.csv", text);
    EXPECT_TRUE(refuses_scenario(
        R"({"duration": 1, "level": [], "crowds": [{"count": 1, "spawn": {"file": "p.csv"}}]})", words));
  }
}

TEST_F(Import, ReadsSpawnPlacesAsEditorsAndSpreadsheetsSaveThem) {
  std::vector<std::string> texts = savings_of("1.5 2 3\n");
  texts.insert(texts.end(), {"1.5,2,3", "X;Y;Z\r\n;;\r\n1.5;2;3;", "\"x\",\"y\",\"z\"\n1.5, 2, 3",
                             "x y z\n1.5 2 3", "sep=,\nname,z,x,y\n\"Li, Na\",3,1.5,2"});
  for (const std::string& text : texts)
    EXPECT_THAT(tools::read_spawn_file(write("p.csv", text), {}),
                testing::ElementsAre(Vec3d{150, -300, 200}));
  for (const char* text : {"1,5 2 3,5", "1,5,2,3", "1,,3", "x,y,z\n1,5,2,3", "#DIV/0!,2,3\n1,2,3"})
    EXPECT_THROW(tools::read_spawn_file(write("p.csv", text), {}), tools::BadInput) << text;
}

TEST_F(Import, ReadsAScenarioHoweverItIsSaved) {
  for (const std::string& text :
       savings_of("{\"$schema\": \"s\", // why\n\"duration\": 1.5,\n\"level\": []}"))
    EXPECT_EQ(tools::read_scenario(write("S.JSON", text)).duration, 1.5);
}

TEST_F(Import, GivesTheWayOutOfCommonSlipsInJson) {
  write("Level.obj", "");
  for (const auto& [json, words] :
       {std::pair{R"({"duration": 1,5})", "decimals with a point"},
        {R"({"level": [1, ]})", "remove the comma"},
        {"{'duration': 1}", "straight double quotes"},
        {"{“duration”: 1}", "straight double quotes"},
        {"{\"caf\xE9\": 1}", "save the file as UTF-8"},
        {"# why\n{}", "start a comment with //"},
        {R"({"a": "C:\Levels"})", "write / or"},
        {R"({"duration": 1, "level": [{"mesh": "a\new.obj"}]})", "write / or"},
        {R"({"duration": 1, "level": [{"mesh": "level.obj"}]})", "\"Level.obj\"?"},
        {R"({"level": [0, {"a": 1, "a": 2}]})", "s.json: level[1]: the key"},
        {R"({"duration": 1e999})", "s.json: duration: "}})
    EXPECT_TRUE(refuses_scenario(json, words));
}

TEST_F(Import, FindsFilesBesideTheScenarioWhichMayHaveComments) {
  write("a b/meshes/m.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  const auto file =
      write("a b/s.json", R"({"duration": 1, /* s */ "level": [{"mesh": "meshes\\m.obj"}]} // done)");
  EXPECT_EQ(tools::read_scenario(file).level.size(), 1U);
}

}  // namespace
}  // namespace throng::test
