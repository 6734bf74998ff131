// `throng inspect --islands` and `--nav-mesh`.
#include "tests/tools/journeys.h"
#include "tools/scenario/level_file.h"

namespace throng::test {
namespace {

using testing::HasSubstr;

class Islands : public JourneyTest {
 protected:
  nlohmann::json navigation(const std::string& arguments) {
    const Result result = command("inspect --json " + arguments);
    if (result.status != 0) throw std::runtime_error(result.err);
    return nlohmann::json::parse(result.out).at("navigation");
  }

  // 9 by 6 m, 6.5 by 6 m, and a deck of 3 by 3 m over the first.
  const std::string level = kBanks + std::string(R"(, {"box": [[-800, -200, 280], [-500, 100, 300]]})");
};

TEST_F(Islands, AreListedLargestFirstWithTheirSpawnsAndGoals) {
  write("s.json", scene(1, level, R"(
      "characters": [{"position": [-700, 0, 2], "goals": [{"point": [-700, 0, 300]}]},
                     {"position": [-600, 0, 302], "goals": [{"point": [0, 5000, 0]}]}],
      "crowds": [{"count": 2, "spawn": {"box": [[-200, -99, -5], [400, 99, 5]]},
                  "goals": [{"box": [[800, -300, -5], [900, 300, 99]]}]}])"));
  const nlohmann::json report = navigation("s.json --islands");
  const nlohmann::json& islands = report["islands"];
  ASSERT_EQ(islands.size(), 3U);
  // The mesh ends within a radius of an edge.
  EXPECT_NEAR(islands[0]["area_m2"], 9 * 6, 0.34 * 30 + 0.5);
  EXPECT_NEAR(islands[1]["area_m2"], 6.5 * 6, 0.34 * 25 + 0.5);
  EXPECT_NEAR(islands[1]["bounds"][0][0], 250, 35);
  EXPECT_NEAR(islands[2]["bounds"][1][2], 300, 10);
  EXPECT_EQ(islands[0]["spawns"], nlohmann::json::array({"characters[0]", "crowds[0]"}));
  EXPECT_EQ(islands[0]["goals"], nlohmann::json::array());
  EXPECT_EQ(islands[1]["spawns"], nlohmann::json::array({"crowds[0]"}));
  EXPECT_EQ(islands[1]["goals"], nlohmann::json::array({"crowds[0]"}));
  EXPECT_EQ(islands[2]["spawns"], nlohmann::json::array({"characters[1]"}));
  EXPECT_EQ(islands[2]["goals"], nlohmann::json::array({"characters[0]"}));
  EXPECT_EQ(report["off_mesh"]["goals"], nlohmann::json::array({"characters[1]"}));
  EXPECT_THAT(command("inspect s.json --islands").out,
              testing::AllOf(HasSubstr("in 3 islands"), HasSubstr("island_2"),
                             HasSubstr("off the mesh\n      goals of characters[1]\n")));
}

TEST_F(Islands, AreJoinedByALink) {
  write("s.json", scene(1, level, R"("links": [{"from": [-50, 0, 0], "to": [300, 0, 0]}])"));
  EXPECT_EQ(navigation("s.json --islands")["islands"].size(), 2U);
}

TEST_F(Islands, AreOfTheProfileThatIsNamedOrElseOfTheFirstThatNavigates) {
  write("s.json",
        scene(1, R"({"box": [[-500, -300, -10], [500, 300, 0]]}, {"box": [[0, -400, 150], [20, 400, 900]]})",
              R"("profiles": {"child": {"radius": 20, "half_height": 50}},
                           "characters": [{"profile": "child", "goals": [{"point": [300, 0, 0]}]}])"));
  const auto width_of_largest = [&](const std::string& flags) {
    const nlohmann::json bounds = navigation("s.json --islands " + flags)["islands"][0]["bounds"];
    return bounds[1][0].get<double>() - bounds[0][0].get<double>();
  };
  EXPECT_GT(width_of_largest(""), 900);
  EXPECT_LT(width_of_largest("--profile default"), 600);
}

TEST_F(Islands, ThatAreSmallAreLeftOutOfTheTableUnlessSomeoneUsesThem) {
  std::string slabs = R"({"box": [[0, -900, -10], [200, -700, 0]]})";
  for (int i = 0; i < 14; ++i)
    slabs +=
        R"(, {"box": [[0, 0, -10], [400, 400, 0]], "position": [)" + std::to_string(700 * i) + ", 0, 0]}";
  write("s.json", scene(1, slabs, R"("characters": [{"position": [100, -800, 2]}])"));
  EXPECT_THAT(command("inspect s.json --islands").out,
              testing::AllOf(HasSubstr("island_9 "), testing::Not(HasSubstr("island_10 ")),
                             HasSubstr("island_14 "), HasSubstr("and 4 more")));
}

TEST_F(Islands, AreExportedAsGroupsInTheLevelsOwnAxesAndUnits) {
  write("m.obj",
        "v 0 1 0\nv 0 1 10\nv 20 1 10\nv 20 1 0\nf 1 2 3 4\nv 30 5 0\nv 30 5 4\nv 34 5 4\nv 34 5 0\nf 5 6 7 "
        "8\n");
  const nlohmann::json islands = navigation("m.obj --nav-mesh nav.obj")["islands"];
  ASSERT_EQ(islands.size(), 2U);
  std::vector<std::string> groups = lines("nav.obj");
  std::erase_if(groups, [](const std::string& line) { return !line.starts_with("g "); });
  EXPECT_THAT(groups, testing::ElementsAre("g island_0", "g island_0_rim", "g island_1", "g island_1_rim"));

  const tools::Mesh mesh = tools::read_level_file(path("nav.obj")).shape.mesh;
  EXPECT_LT(largest_of(magnitudes(mesh.bounds().low - Vec3d{0, -1000, 100})), 35);
  EXPECT_LT(largest_of(magnitudes(mesh.bounds().high - Vec3d{3400, 0, 500})), 35);
  double facing_up = 0;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) facing_up += mesh.area_normal(i).z / 2e4;
  EXPECT_NEAR(facing_up, islands[0]["area_m2"].get<double>() + islands[1]["area_m2"].get<double>(), 0.01);
}

TEST_F(Islands, OfALevelWithNoGroundAreNone) {
  write("s.json", scene(1, R"({"triangles": [[[0, 0, 0], [500, 0, 0], [0, 0, 500]]]})",
                        R"("characters": [{"position": [0, 900, 0]}])"));
  const nlohmann::json report = navigation("s.json --nav-mesh nav.obj");
  EXPECT_EQ(report["islands"], nlohmann::json::array());
  EXPECT_EQ(report["off_mesh"]["spawns"], nlohmann::json::array({"characters[0]"}));
  EXPECT_EQ(read("nav.obj"), "# A navigation mesh in cm, with z up\n");
}

TEST_F(Islands, AreNotBakedUnlessAskedFor) {
  write("s.json",
        scene(1, R"({"box": [[-4e6, -4e6, -10], [4e6, 4e6, 0]]})", R"("navigation": "unwritten.nav")"));
  EXPECT_FALSE(nlohmann::json::parse(command("inspect s.json --json").out).contains("navigation"));
}

TEST_F(Islands, WithWrongFlagsAreRefusedByName) {
  write("m.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
  write("s.json", scene(1, R"({"mesh": "m.obj"})", R"("profiles": {"child": {}})"));
  EXPECT_TRUE(refuses("inspect m.obj --nav-mesh m.obj", "--nav-mesh: would overwrite m.obj"));
  EXPECT_TRUE(refuses("inspect s.json --nav-mesh m.obj", "--nav-mesh: would overwrite m.obj"));
  EXPECT_TRUE(refuses("inspect s.json --nav-mesh nav.glb", "must end in .obj"));
  EXPECT_TRUE(refuses("inspect s.json --nav-mesh no/nav.obj", "no/nav.obj: cannot be written"));
  EXPECT_TRUE(refuses("inspect s.json --islands --profile chlid", R"(did you mean "child")"));
  EXPECT_TRUE(refuses("inspect s.json --profile child", "--profile: applies only with"));
}

}  // namespace
}  // namespace throng::test
