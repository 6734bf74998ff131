// Bad input exits with status 2, and one message that names the file, the place and the cause.
#include "tests/support/command.h"

namespace throng::test {
namespace {

using BadInput = CommandTest;

std::string with(const std::string& members) {
  return R"({"duration": 0, "level": [{"box": [[-500, -500, -10], [500, 500, 0]]}], )" + members + "}";
}

TEST_F(BadInput, InFlagsIsNamed) {
  write("s.json", with(R"("crowds": [])"));
  EXPECT_TRUE(refuses("run absent.json", "absent.json: cannot be read"));
  EXPECT_TRUE(refuses("run s.json --threads 0", "--threads"));
  EXPECT_TRUE(refuses("run s.json --duration nan", "--duration"));
  EXPECT_TRUE(refuses("run s.json --backend avx3", "did you mean \"avx2\""));
  EXPECT_TRUE(refuses("run s.json --out t.xls", "t.xls"));
  EXPECT_TRUE(refuses("run s.json --count 3", "--count"));
  EXPECT_TRUE(refuses("run s.json --fast", "--fast"));
}

TEST_F(BadInput, InJsonIsPlaced) {
  EXPECT_TRUE(refuses_scenario("{\n\"duration\": 1,,", "s.json: is not valid JSON: parse error at line 2"));
  EXPECT_TRUE(refuses_scenario("", "s.json"));
  EXPECT_TRUE(refuses_scenario(with(R"("duration": 2)"), "\"duration\" appears twice"));
  EXPECT_TRUE(refuses_scenario(std::string(100000, '['), "nested"));
  EXPECT_TRUE(refuses_scenario(R"({"level": []})", "\"duration\" is missing"));
}

TEST_F(BadInput, InAKeySuggestsTheNearest) {
  EXPECT_TRUE(refuses_scenario(with(R"("tickrate": 30)"), "did you mean \"tick_rate\""));
  EXPECT_TRUE(refuses_scenario(with(R"("profiles": {"a": {"WalkSpeed": 1}})"),
                               "profiles.a: unknown key \"WalkSpeed\"; did you mean \"walk_speed\""));
  EXPECT_TRUE(
      refuses_scenario(with(R"("characters": [{"script": [{"jmp": true}]}])"), "characters[0].script[0]"));
  EXPECT_TRUE(
      refuses_scenario(with(R"("characters": [{"profile": "defualt"}])"), "did you mean \"default\""));
}

TEST_F(BadInput, InAValueGivesWhatIsAllowed) {
  EXPECT_TRUE(
      refuses_scenario(with(R"("profiles": {"a": {"radius": -1}})"), "profiles.a.radius: must be from 1 to"));
  EXPECT_TRUE(refuses_scenario(with(R"("profiles": {"a": {"radius": 90}})"), "at least the radius"));
  EXPECT_TRUE(refuses_scenario(with(R"("profiles": {"a": {"jump_count": 1.5}})"), "whole number"));
  EXPECT_TRUE(
      refuses_scenario(with(R"("tick_rate": "60")"), "tick_rate: must be a number, but is the text \"60\""));
  EXPECT_TRUE(refuses_scenario(with(R"("characters": [{"position": [1, 2]}])"), "three numbers"));
  EXPECT_TRUE(refuses_scenario(with(R"("crowds": [{"count": -5}])"), "crowds[0].count"));
}

TEST_F(BadInput, InASpawnSaysWhyItCannotBeFilled) {
  EXPECT_TRUE(refuses_scenario(
      with(R"("crowds": [{"count": 1, "spawn": {"box": [[0, 0, 50], [9, 9, 99]]}}])"), "crowds[0]"));
  write("p.txt", "0 0 0\n");
  EXPECT_TRUE(
      refuses_scenario(with(R"("crowds": [{"count": 2, "spawn": {"file": "p.txt"}}])"), "the crowd needs 2"));
  write("p.txt", "0 0 0\n1,5 0 0\n");
  EXPECT_TRUE(
      refuses_scenario(with(R"("crowds": [{"count": 2, "spawn": {"file": "p.txt"}}])"), "p.txt: line 2"));
}

TEST_F(BadInput, InAMeshGivesTheLine) {
  const auto refuses_mesh = [&](const std::string& text, const std::string& words) {
    write("m.obj", text);
    return refuses("run m.obj --count 1", words);
  };
  const std::string corners = "v 0 0 0\nv 9 0 0\nv 0 0 9\n";
  EXPECT_TRUE(refuses_mesh(corners, "m.obj: has no faces"));
  EXPECT_TRUE(refuses_mesh(corners + "f 1 2 4\n", "line 4: there is no vertex 4"));
  EXPECT_TRUE(refuses_mesh(corners + "f 1 2 2\n", "no triangles with any area"));
  EXPECT_TRUE(refuses_mesh("v 0,5 0 0\n" + corners + "f 1 2 3\n", "write decimals with a point"));
  EXPECT_TRUE(refuses_mesh("v nan 0 0\n" + corners + "f 1 2 3\n", "line 1"));
  EXPECT_TRUE(refuses_scenario(R"({"duration": 1, "level": [{"mesh": "gone.obj"}]})",
                               "level[0].mesh: there is no file"));
}

}  // namespace
}  // namespace throng::test
