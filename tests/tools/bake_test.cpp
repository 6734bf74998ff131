// `throng bake`, and the runs that load what it wrote.
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "tests/tools/journeys.h"

namespace throng::test {
namespace {

using testing::HasSubstr;

class Baking : public JourneyTest {
 protected:
  void SetUp() override {
    JourneyTest::SetUp();
    write_scene("");
  }

  void write_scene(const std::string& more, const std::string& wall_end = "400") {
    write("s.json",
          scene(6, kField + (R"(, {"box": [[0, -1000, 0], [20, )" + wall_end + ", 300]]}"),
                R"("profiles": {"small": {"radius": 20}, "idle": {"radius": 50}, "glider": {"radius": 40}},
        "areas": [{"box": [[200, 0, 0], [400, 300, 50]], "cost": 3}],
        "characters": [{"position": [-500, 0, 2], "profile": "small", "goals": [{"point": [500, 0, 0]}]},
                       {"position": [-500, -500, 2], "profile": "idle"},
                       {"position": [-500, -800, 2], "profile": "glider", "script": [{"mode": "nav_walking"}]}])" +
                    more));
  }

  void expect_only_the_earlier_file() {
    EXPECT_EQ(read("s.nav"), "earlier");
    for (const auto& entry : std::filesystem::directory_iterator(path("")))
      EXPECT_NE(entry.path().extension(), ".part");
  }
};

TEST_F(Baking, CoversTheProfilesThatNavigateOrElseAll) {
  EXPECT_THAT(command("bake s.json --out s.nav").out,
              HasSubstr(R"(2 profiles ("small", "glider") into s.nav)"));
  write("s.json", scene(1, kField, R"("profiles": {"small": {"radius": 20}}, "characters": [{}])"));
  EXPECT_THAT(command("bake s.json --out s.nav").out, HasSubstr(R"(("default", "small"))"));
}

TEST_F(Baking, GivesTheSameBytesOnAnyNumberOfThreadsAndDownAPipe) {
  ASSERT_EQ(command("bake s.json --out s.nav --threads 1").status, 0);
  EXPECT_FALSE(read("s.nav").empty());
  EXPECT_TRUE(command("bake s.json --out /dev/stdout --threads 3").out == read("s.nav"));
}

TEST_F(Baking, ChangesNothingInARunOrItsSave) {
  const nlohmann::json unbaked = outcome();
  EXPECT_EQ(unbaked["arrived"], 1);
  outcome("--duration 1 --save s.snap");
  write_scene(R"(, "navigation": "s.nav")");
  ASSERT_EQ(command("bake s.json --out s.nav").status, 0);
  EXPECT_EQ(outcome(), unbaked);
  EXPECT_EQ(outcome("--resume s.snap"), unbaked);
  std::filesystem::rename(path("s.nav"), path("moved.nav"));
  EXPECT_EQ(outcome("--navigation moved.nav"), unbaked);
}

TEST_F(Baking, OfALevelFileServesAScenarioWithThatMesh) {
  write("m.obj", "v -900 -900 0\nv 900 -900 0\nv 900 900 0\nv -900 900 0\nf 1 2 3 4\n");
  ASSERT_EQ(command("bake m.obj --units cm --up z --out m.nav").status, 0);
  EXPECT_EQ(play(3, R"({"mesh": "m.obj", "units": "cm", "up": "z"})",
                 R"("navigation": "m.nav", "characters": [{"goals": [{"point": [500, 0, 0]}]}])")["arrived"],
            1);
  EXPECT_TRUE(refuses("bake s.json --out m.obj", "--out: would overwrite m.obj"));
}

TEST_F(Baking, ThatIsStaleIsRefusedUntilItIsDoneAgain) {
  ASSERT_EQ(command("bake s.json --out s.nav").status, 0);
  write_scene(R"(, "navigation": "s.nav")", "500");
  EXPECT_TRUE(refuses("run s.json", "s.nav: the saved bake is stale"));
  ASSERT_EQ(command("bake s.json --out s.nav").status, 0);
  EXPECT_EQ(outcome()["arrived"], 1);
}

TEST_F(Baking, ThatIsDamagedOrMissingIsRefusedByName) {
  ASSERT_EQ(command("bake s.json --out s.nav").status, 0);
  std::string flipped = read("s.nav");
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& bytes : {flipped, read("s.nav").substr(0, 100), std::string(), read("s.json")}) {
    write("bad.nav", bytes);
    EXPECT_TRUE(refuses("run s.json --navigation bad.nav", "throng: bad.nav: the saved bake "))
        << bytes.size();
  }
  EXPECT_TRUE(refuses("run s.json --navigation none.nav", "--navigation: there is no file none.nav"));
  EXPECT_TRUE(refuses("run s.json --navigation ''", "--navigation: needs a file name"));
  EXPECT_TRUE(refuses("run s.json --navigation s.nav --save s.nav", "would overwrite"));
  EXPECT_TRUE(
      refuses_members(R"("navigation": "none.nav")", "s.json: navigation: there is no file none.nav"));
  EXPECT_TRUE(refuses_members(R"("navigation": true)", "s.json: navigation: must be text"));
}

TEST_F(Baking, NeedsAFileThatItMayWrite) {
  EXPECT_TRUE(refuses("bake s.json", "--out is required"));
  EXPECT_TRUE(refuses("bake s.json --out ''", "--out: needs a file name"));
  EXPECT_TRUE(refuses("bake s.json --out s.json", "--out: would overwrite s.json"));
  EXPECT_TRUE(refuses("bake s.json --out no/folder/s.nav", "no/folder/s.nav: cannot be written"));
  EXPECT_TRUE(refuses("bake none.json --out s.nav", "none.json: cannot be read"));
}

TEST_F(Baking, OntoAFullDiskSparesAnEarlierFile) {
  write("s.nav", "earlier");
  cap("-f 1");
  const Result result = command("bake s.json --out s.nav");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("s.nav: cannot be written"));
  expect_only_the_earlier_file();
}

TEST_F(Baking, StopsAtCtrlCAndSparesAnEarlierFile) {
  write("s.nav", "earlier");
  write("s.json", scene(1, R"({"box": [[-2e5, -2e5, -10], [2e5, 2e5, 0]]})", R"("characters": [])"));
  std::string line =
      "cd '" + path("").string() + "' && exec '" THRONG_COMMAND "' bake s.json --out s.nav 2>err";
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments{shell.data(), flag.data(), line.data(), nullptr};
  pid_t child = 0;
  const auto inherited = std::signal(SIGINT, SIG_DFL);
  const int refused = posix_spawnp(&child, "sh", nullptr, nullptr, arguments.data(), environ);
  std::signal(SIGINT, inherited);
  ASSERT_EQ(refused, 0);
  int status = 0;
  while (!std::filesystem::exists(path("s.nav." + std::to_string(child) + ".part"))) {
    ASSERT_EQ(waitpid(child, &status, WNOHANG), 0) << read("err");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  kill(child, SIGINT);
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 1) << status;
  EXPECT_THAT(read("err"), HasSubstr("interrupted; nothing was written"));
  expect_only_the_earlier_file();
}

}  // namespace
}  // namespace throng::test
