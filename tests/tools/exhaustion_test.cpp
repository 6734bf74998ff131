// Running out of memory or of disk is a clear error, and leaves every earlier output as it was.

#include "tests/support/command.h"
#include "tests/support/sanitizers.h"
#include "tools/replay/viewer_page.h"

namespace throng::test {
namespace {

using testing::HasSubstr;

class Exhaustion : public CommandTest {
 protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("s.json", R"({"duration": 0.1, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]}],
                        "crowds": [{"count": 50}], "measures": [{"name": ")" +
                        std::string(2000, 'a') + R"(", "line": [[0, 0, 0], [1, 0, 0]]}]})");
    if (!tools::viewer_page().empty()) outputs.emplace_back("--out", "r.html");
    for (const auto& [flag, name] : outputs) {
      write(name, "earlier");
      every_output.append(" ").append(flag).append(" ").append(name);
    }
  }

  // The command ends with status 1 and says `words`. No file is changed, and none is left behind.
  void expect_failure(const std::string& arguments, const std::string& words) {
    SCOPED_TRACE(arguments);
    const Result result = command(arguments);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr(words));
    for (const auto& output : outputs) EXPECT_EQ(read(output.second), "earlier") << output.second;
    for (const auto& entry : std::filesystem::directory_iterator(path("")))
      EXPECT_NE(entry.path().extension(), ".part");
  }

  std::vector<std::pair<std::string, std::string>> outputs{
      {"--out", "t.csv"}, {"--out", "p.txt"}, {"--summary", "u.json"}, {"--save", "s.snap"}};
  std::string every_output;
};

TEST_F(Exhaustion, OfTheDiskSparesEachKindOfOutput) {
  cap("-f 1");
  for (const auto& [flag, name] : outputs)
    expect_failure(("run s.json " + flag + " ").append(name), name + ": cannot be written");
}

TEST_F(Exhaustion, OfTheDiskSparesAFileBehindALink) {
  std::filesystem::create_symlink("t.csv", path("latest.csv"));
  cap("-S -f 1");
  expect_failure("run s.json --out latest.csv", "latest.csv: cannot be written");
  cap("-S -f 9999");
  ASSERT_EQ(command("run s.json --out latest.csv").status, 0);
  EXPECT_TRUE(std::filesystem::is_symlink(path("latest.csv")));
  EXPECT_THAT(read("t.csv"), testing::StartsWith("tick,"));
}

TEST_F(Exhaustion, OfOneOutputsDiskSparesTheOthers) {
  std::filesystem::create_symlink("/dev/full", path("full.txt"));
  // So short that the fault shows only when the file is closed.
  expect_failure("run --count 1 --duration 0" + every_output + " --out full.txt", "No space left");
  expect_failure("run s.json --out t.csv --save s.snap --summary /dev/full", "No space left");
}

TEST_F(Exhaustion, OfStandardOutputIsReported) {
  for (const std::string arguments : {"run s.json", "bench s.json --json", "inspect s.json --json"})
    expect_failure(arguments + " >/dev/full", "standard output cannot be written");
}

class Memory : public Exhaustion {
 protected:
  void SetUp() override {
    Exhaustion::SetUp();
    if (THRONG_IS_SANITIZED != 0) GTEST_SKIP() << "built with a sanitizer";
    cap("-v 400000");
  }
};

TEST_F(Memory, RunsOutWhileSpawning) {
  write("s.json", R"({"duration": 0, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]}],
                      "profiles": {"default": {"collide_characters": false}}, "crowds": [{"count": 1e6}]})");
  expect_failure("run s.json --threads 1" + every_output, "out of memory");
}

TEST_F(Memory, RunsOutDuringTheRun) {
  write("s.json", R"({"duration": 99, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]}],
                      "profiles": {"default": {"collide_characters": false}}, "sources": [{"rate": 1e8, "spawn": {}}]})");
  expect_failure("run s.json --threads 1 --every 99999" + every_output, "out of memory");
}

TEST_F(Memory, RunsOutInsideTheJsonLibrary) {
  std::string zeros = "0,";
  while (zeros.size() < 30'000'000) zeros += zeros;
  write("s.json", R"({"level": [)" + zeros + "0]}");
  expect_failure("run s.json" + every_output, "out of memory");
}

TEST_F(Memory, RunsOutOfStacksForThreads) {
  expect_failure("run --count 3000 --threads 1024" + every_output, "throng: ");
}

}  // namespace
}  // namespace throng::test
