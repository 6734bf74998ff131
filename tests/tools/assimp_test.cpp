// FBX and Collada.
#include <fstream>

#include "tests/support/scenes.h"
#include "tests/tools/level_files.h"

namespace throng::test {
namespace {

class Assimp : public LevelFileTest {
 protected:
  static std::string sample(const std::string& name) {
    std::ifstream file(THRONG_SOURCE_DIR "/tests/fuzz/corpus/assimp/" + name);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  Mesh mesh_of(const std::string& name, const std::string& text) {
    return tools::read_level_file(write(name, text)).shape.mesh;
  }

  // Each is a floor from [10, 5, 0] to [12, 5, 3], in centimetres with Y up.
  const std::string fbx = sample("fbx_text");
  const std::string collada = sample("collada");
};

#ifdef THRONG_HAS_ASSIMP

std::string with_fbx_setting(const std::string& fbx, const std::string& key, const std::string& value) {
  const std::size_t end = fbx.find('\n', fbx.find('"' + key + '"'));
  return fbx.substr(0, fbx.rfind(',', end) + 1) + value + fbx.substr(end);
}

TEST_F(Assimp, PlacesANodesMeshHoweverTheFileIsSaved) {
  for (const auto& [name, text] : {std::pair{"m.FBX", fbx}, {"m.dae", collada}}) {
    for (const std::string& saved : savings_of(text)) {
      const Mesh mesh = mesh_of(name, replaced(saved, "Lcl\t", "Lcl "));
      EXPECT_EQ(mesh.bounds().low, (Vec3d{10, -3, 5}));
      EXPECT_EQ(mesh.area_normal(0) + mesh.area_normal(1), (Vec3d{0, 0, 12}));
    }
  }
}

TEST_F(Assimp, KeepsAMirroredFloorFacingUp) {
  for (const Mesh& mesh : {mesh_of("m.fbx", replaced(fbx, "1,1,1", "-1,1,1")),
                           mesh_of("m.dae", replaced(collada, "1 1 1", "-1 1 1"))}) {
    EXPECT_EQ(mesh.bounds().low.x, 8);
    EXPECT_EQ(mesh.area_normal(0), (Vec3d{0, 0, 6}));
  }
}

TEST_F(Assimp, TakesUnitsAndTheUpAxisFromTheFileUnlessTheyAreGiven) {
  std::string max = with_fbx_setting(with_fbx_setting(fbx, "UnitScaleFactor", "2.54"), "UpAxis", "2");
  max = with_fbx_setting(with_fbx_setting(max, "FrontAxis", "1"), "FrontAxisSign", "-1");
  const std::string sketch = replaced(replaced(collada, "0.01", "0.0254"), "Y_UP", "Z_UP");
  for (const auto& [name, text] : {std::pair{"m.fbx", max}, {"m.dae", sketch}}) {
    EXPECT_EQ(mesh_of(name, text).bounds().high, (Vec3d{12, 5, 3} * 2.54));
    EXPECT_THAT(command(std::string("inspect ") + name).out, testing::HasSubstr("a mesh in in, with z up"));
    EXPECT_THAT(command(std::string("inspect --units m --up y ") + name).out,
                testing::HasSubstr("[1000.0, -300.0, 500.0]"));
  }
}

TEST_F(Assimp, TurnsASceneWhoseUpIsX) {
  const std::string sideways = with_fbx_setting(
      with_fbx_setting(with_fbx_setting(fbx, "UpAxis", "0"), "CoordAxis", "1"), "CoordAxisSign", "-1");
  for (const Mesh& mesh : {mesh_of("m.fbx", sideways), mesh_of("m.dae", replaced(collada, "Y_UP", "X_UP"))})
    EXPECT_EQ(mesh.bounds().high, (Vec3d{-5, 0, 12}));
}

TEST_F(Assimp, NamesTheCauseOfARefusal) {
  EXPECT_TRUE(refuses_level("m.fbx", fbx.substr(0, 600), "m.fbx: cannot be read as FBX: "));
  EXPECT_TRUE(refuses_level("m.dae", collada.substr(0, 600), "m.dae: cannot be read as Collada: "));
  EXPECT_TRUE(refuses_level("m.fbx", with_fbx_setting(fbx, "UpAxis", "7"), "GlobalSettings: its CoordAxis"));
  EXPECT_TRUE(refuses_level("m.dae", replaced(collada, "</node>", R"(<instance_node url="#floor"/></node>)"),
                            "cannot be read as Collada: "));
  EXPECT_TRUE(refuses_level("m.dae", replaced(collada, "0.01", "0"), "its unit must be a length above 0"));
}

#else

TEST_F(Assimp, IsNamedByABuildWithoutIt) {
  EXPECT_TRUE(refuses_level("m.fbx", fbx, "install assimp"));
  EXPECT_TRUE(refuses_level("m.dae", collada, "install assimp"));
}

#endif

}  // namespace
}  // namespace throng::test
