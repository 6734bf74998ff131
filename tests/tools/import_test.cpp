// Files as editors and exporters save them.
#include "tests/support/command.h"
#include "tests/support/scenes.h"
#include "tools/import/spawn_file.h"
#include "tools/scenario/level_reader.h"
#include "tools/scenario/scenario_reader.h"

namespace throng::test {
namespace {

using Import = CommandTest;

double area_of(const Mesh& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) area += length(mesh.area_normal(i)) / 2;
  return area;
}

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST_F(Import, ReadsTheSameTriangleHoweverAnObjIsSaved) {
  const std::string plain = "v 1 2 3\nv 4 2 3\nv 1 2 5\nf 1 2 3\n";
  for (const std::string& text :
       {plain, "\xEF\xBB\xBF" + plain, as_utf16(plain),
        std::string("v 1 2 3\r\nv 4 2 3\r\nv 1 2 5\r\nf 1 2 3"),
        std::string("  v\t1 2 3 # corner\nv +4 2e0 3.\nv 1 2 \\\n 5\nf -3 -2 -1\n"),
        std::string(
            "mtllib gone.mtl\nv 1 2 3 1 0 0\nv 4 2 3 0 1 0\nv 1 2 5 0 0 1\nusemtl x\nf 1/9/9 2//9 3/9\n")}) {
    const Mesh mesh = tools::read_mesh_file(write("m.obj", text), {});
    ASSERT_EQ(mesh.triangle_count(), 1U);
    EXPECT_EQ(mesh.triangle(0),
              (std::array<Vec3d, 3>{{{100, -300, 200}, {400, -300, 200}, {100, -500, 200}}}));
  }
}

TEST_F(Import, KeepsTheNotchOfAConcavePolygon) {
  const auto file = write("m.obj", "v 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n");
  EXPECT_NEAR(area_of(tools::read_mesh_file(file, {})), 30000, 1e-6);
}

TEST_F(Import, ConvertsUnitsAndAxes) {
  tools::Axes axes;
  axes.set_units("ft", "");
  axes.set_up("z", "");
  EXPECT_TRUE(is_near(tools::read_spawn_file(write("p.txt", "# feet\n\n1 2 3\n"), axes).at(0),
                      {30.48, 60.96, 91.44}, 1e-9));
}

TEST_F(Import, FindsFilesBesideTheScenarioWhichMayHaveComments) {
  write("a b/meshes/m.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  const auto file =
      write("a b/s.json", R"({"duration": 1, /* s */ "level": [{"mesh": "meshes\\m.obj"}]} // done)");
  EXPECT_EQ(tools::read_scenario(file).level.size(), 1U);
}

}  // namespace
}  // namespace throng::test
