// What `run` leaves behind, and what `bench` prints.
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/support/command.h"
#include "tools/replay/viewer_page.h"

namespace throng::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class Outputs : public CommandTest {
 protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("s.json",
          R"({"duration": 0.1, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]}], "kill_z": -99,
                        "crowds": [{"count": 10, "wander": {}}]})");
  }

  // Starts an endless run, and signals it once it has written some of its CSV. Returns its exit status.
  int interrupt(int signal, const std::string& flags) {
    std::string line = "cd '" + path("").string() +
                       "' && exec '" THRONG_COMMAND
                       "' run s.json --duration 1e7 --out t.csv --summary u.json >out 2>err " +
                       flags;
    std::string shell = "sh";
    std::string flag = "-c";
    const std::array<char*, 4> arguments{shell.data(), flag.data(), line.data(), nullptr};
    pid_t child = 0;
    const auto inherited = std::signal(signal, SIG_DFL);
    const int refused = posix_spawnp(&child, "sh", nullptr, nullptr, arguments.data(), environ);
    std::signal(signal, inherited);
    if (refused != 0) return -1;
    int status = 0;
    while (read("t.csv." + std::to_string(child) + ".part").empty()) {
      if (waitpid(child, &status, WNOHANG) != 0) return -1;
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    kill(child, signal);
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  [[nodiscard]] Json manifest_of(const std::string& name) const {
    const std::string page = read(name);
    const std::size_t start = page.find('{', page.find(R"(<script id="manifest")"));
    return Json::parse(page.substr(start, page.find("</script>", start) - start));
  }
};

TEST_F(Outputs, AreWholeAfterCtrlC) {
  for (const int signal : {SIGINT, SIGTERM}) {
    ASSERT_EQ(interrupt(signal, ""), 1);
    EXPECT_THAT(read("err"), HasSubstr("interrupted"));
    const Json summary = Json::parse(read("u.json"));
    EXPECT_EQ(summary["interrupted"], true);
    EXPECT_EQ(lines("t.csv").size(), 1 + 10 * (summary["ticks"].get<std::size_t>() + 1));
    EXPECT_TRUE(read("t.csv").ends_with("ing\n"));
  }
}

class Replay : public Outputs {
 protected:
  void SetUp() override {
    Outputs::SetUp();
    if (tools::viewer_page().empty()) GTEST_SKIP() << "built without Node";
  }
};

TEST_F(Replay, EndsAtTheTickThatWasInterrupted) {
  ASSERT_EQ(interrupt(SIGINT, "--out r.html --every 7"), 1);
  EXPECT_EQ(manifest_of("r.html")["frames"]["ticks"].back(), Json::parse(read("u.json"))["ticks"]);
  EXPECT_EQ(manifest_of("r.html")["interrupted"], true);
  EXPECT_TRUE(read("r.html").ends_with("</html>\n"));
}

TEST_F(Replay, IsNamedLastAndChangesNothingInTheRun) {
  EXPECT_THAT(command("run s.json --out R.HTML --summary a.json").out, testing::EndsWith("R.HTML\n"));
  command("run s.json --summary b.json");
  EXPECT_EQ(Json::parse(read("a.json"))["state_hash"], Json::parse(read("b.json"))["state_hash"]);
}

TEST_F(Replay, SimplifiesAHugeLevel) {
  std::string copies;
  for (int i = 0; i < 100; ++i)
    copies += R"(,{"mesh": "m.obj", "position": [0, 0, )" + std::to_string(i * i) + "]}";
  std::string mesh;
  for (int i = 0; i < 3000; ++i) {
    const std::string at = "v " + std::to_string(i % 50) + " 0 " + std::to_string(i / 50);
    for (const char* end : {"\n", ".5\n"}) mesh.append(at).append(end);
    mesh += "v " + std::to_string(i % 50) + ".5 0.001 " + std::to_string(i / 50) + "\nf -3 -2 -1\n";
  }
  write("m.obj", mesh);
  write("s.json", R"({"duration": 0, "level": [)" + copies.substr(1) + "]}");
  ASSERT_EQ(command("run s.json --out r.html").status, 0);
  EXPECT_EQ(manifest_of("r.html")["simplified"], true);
  EXPECT_GT(manifest_of("r.html")["meshes"][0]["triangles"], 0);
  EXPECT_LT(std::filesystem::file_size(path("r.html")), 17'000'000U);
}

TEST_F(Outputs, MayNotOverwriteEachOther) {
  EXPECT_TRUE(refuses("run s.json --out t.csv --out ./t.csv", "would overwrite"));
}

TEST_F(Outputs, MayNotOverwriteAFileThatTheScenarioNames) {
  write("places.csv", "x,y,z\n0,0,0\n");
  write("u.json",
        R"({"duration": 0, "level": [], "crowds": [{"count": 1, "spawn": {"file": "places.csv"}}]})");
  EXPECT_TRUE(refuses("run u.json --out places.csv", "would overwrite"));
  EXPECT_EQ(read("places.csv"), "x,y,z\n0,0,0\n");
}

TEST_F(Outputs, KeepThePermissionsOfWhatTheyReplace) {
  constexpr auto kPrivate = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
  std::filesystem::permissions(write("t.csv", "old"), kPrivate);
  ASSERT_EQ(command("run s.json --out t.csv").status, 0);
  EXPECT_EQ(std::filesystem::status(path("t.csv")).permissions(), kPrivate);
}

TEST_F(Outputs, HaveStandardOutputToThemselvesAndAddToIt) {
  EXPECT_TRUE(Json::parse(command("run s.json --summary /dev/stdout").out).contains("state_hash"));
  write("log", "earlier\n");
  ASSERT_EQ(command("run s.json --out t.csv --out /dev/stdout >>log").status, 0);
  EXPECT_EQ(read("log"), "earlier\n" + read("t.csv"));
}

using Bench = Outputs;

TEST_F(Bench, ClimbsTheLadderToTheStateThatARunEndsIn) {
  command("run s.json --summary u.json");
  const Json report = Json::parse(command("bench s.json --json --threads 3 --repeats 2").out);
  ASSERT_EQ(report["rungs"].size(), 4U);
  EXPECT_EQ(report["rungs"][0]["backend"], "scalar");
  EXPECT_EQ(report["rungs"][0]["speedup"], 1);
  EXPECT_EQ(report["rungs"][3]["threads"], 3);
  for (const Json& rung : report["rungs"])
    EXPECT_EQ(rung["state_hash"], Json::parse(read("u.json"))["state_hash"]);
  EXPECT_THAT(command("bench s.json").out, HasSubstr("s.json: 10 characters for 6 ticks"));
  EXPECT_TRUE(refuses("bench s.json --duration 0", "nothing to time"));
}

TEST_F(Outputs, HelpGivesExamplesOfEachCommand) {
  for (const std::string name : {"run", "inspect", "bake", "bench"})
    EXPECT_THAT(command(name + " --help").out, HasSubstr("Examples:\n  throng " + name));
}

}  // namespace
}  // namespace throng::test
