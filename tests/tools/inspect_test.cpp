#include <nlohmann/json.hpp>

#include "tests/tools/level_files.h"

namespace throng::test {
namespace {

using testing::HasSubstr;
using Inspect = LevelFileTest;

// A floor of 20 by 10 with a wall 3 high, Y up.
constexpr const char* kYard =
    "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nv 0 3 0\nv 0 3 10\nf 1 2 3 4\nf 1 2 6 5\n";

TEST_F(Inspect, MeasuresALevelAndListsWhatWasDropped) {
  write("Cour d'été.OBJ", kYard + std::string("v 9 9 9\nl 1 2\nf 1 1 2\n"));
  EXPECT_EQ(nlohmann::json::parse(command("inspect Cour* --json").out), nlohmann::json::parse(R"({
    "file": "Cour d'été.OBJ", "read_as": "a mesh in m, with y up", "triangles": 5,
    "size": [2000, 1000, 300], "bounds": [[0, -1000, 0], [2000, 0, 300]], "walkable_area_m2": 200,
    "dropped": {"lines": 1, "triangles with no area": 1, "unused vertices": 1}, "warnings": []})"));
  EXPECT_THAT(command("inspect Cour*").out, HasSubstr("20.00 by 10.00 m, and 3.00 m high"));
}

TEST_F(Inspect, NamesTheFlagWhenUnitsOrTheUpAxisLookWrong) {
  write("m.obj", kYard);
  EXPECT_THAT(command("inspect m.obj --units cm").out, HasSubstr("only 0.2 m across; try --units m (20 m)"));
  EXPECT_THAT(command("inspect m.obj --up z").out, HasSubstr("try --up y"));
  write("m.obj", "v 0 0 0\nv 2000 0 0\nv 0 2000 0\nf 1 2 3\n");
  EXPECT_THAT(command("inspect m.obj").out,
              testing::AllOf(HasSubstr("try --units cm (20 m)"), HasSubstr("try --up z")));
  EXPECT_THAT(command("inspect m.obj --units cm --up z").out, testing::Not(HasSubstr("warning")));
}

TEST_F(Inspect, ARunGivesTheSameAdvice) {
  write("m.obj", "v 0 0 0\nv 2000 0 0\nv 0 2000 0\nf 1 2 3\n");
  EXPECT_TRUE(refuses("run m.obj --count 1 --units cm", "try --up z"));
  const Result result = command("run m.obj --count 1 --up z --duration 0");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("try --units cm"));
}

TEST_F(Inspect, TakesAScenariosLevelAsPlaced) {
  write("s.json", R"({"duration": 1, "level": [{"box": [[0, 0, 0], [100, 100, 10]], "scale": 3}]})");
  EXPECT_THAT(command("inspect s.json").out, HasSubstr("9.0 square metres"));
}

TEST_F(Inspect, GivesTheWayOutOfWhatItCannotRead) {
  EXPECT_TRUE(refuses_level("m.BLEND", "BLENDER", "export the level as GLB or OBJ"));
  EXPECT_TRUE(refuses_level("m.dwg", "AC1032", "save the drawing as ASCII DXF"));
  EXPECT_TRUE(refuses_level("m.tif", "II*", "greyscale PNG"));
  EXPECT_TRUE(refuses_level("m.glb", "version https://git-lfs.example/spec/v1\n", "git lfs pull"));
  EXPECT_TRUE(refuses("inspect m.obj --height 3", "--height: applies only to"));
  EXPECT_TRUE(refuses("inspect m.png --units cm", "--units: does not apply"));
  EXPECT_TRUE(refuses("inspect m.wkt --up y", "--up: is always z"));
}

}  // namespace
}  // namespace throng::test
