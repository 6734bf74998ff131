// A job ends as a whole, with one message, and leaves earlier files as they were.
#include "tests/mpi/ranks.h"

namespace throng::test {
namespace {

class FailingRanks : public Ranks {
 protected:
  void SetUp() override {
    Ranks::SetUp();
    write(
        "s.json",
        R"({"duration": 0.5, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]}], "crowds": [{"count": 40, "wander": {}}]})");
  }

  // The launcher adds lines of its own.
  static void expect_one_message(const Result& result, int status, const std::string& words) {
    EXPECT_EQ(result.status, status) << result.err;
    EXPECT_THAT(result.err, testing::HasSubstr(words));
    EXPECT_EQ(result.err.find("throng: "), result.err.rfind("throng: ")) << result.err;
  }

  // Does `action` to one rank's process, whose number is $pid, once the run has opened its files.
  Result run_until(int rank, const std::string& action) {
    write("rank.sh", "[ \"${OMPI_COMM_WORLD_RANK:-$PMI_RANK}\" = " + std::to_string(rank) +
                         " ] && {\n"
                         "  pid=$$\n"
                         "  (until ls s.snap.*.part >/dev/null 2>&1; do sleep 0.05; done; sleep 0.3; " +
                         action +
                         ") &\n"
                         "}\nexec \"$@\"\n");
    return command_through(launcher(3, "sh rank.sh"),
                           "run s.json --resume s.snap --save s.snap --duration 100000");
  }
};

TEST_F(FailingRanks, RefuseBadInputOnceWhicheverOfThemFindsIt) {
  expect_one_message(command_on(3, "run s.json --colour red"), 2, "--colour");
  expect_one_message(command_on(3, "run none.json"), 2, "none.json");
  expect_one_message(command_on(3, "run s.json --out no/folder/t.csv"), 2, "cannot be written");
  expect_one_message(command_on(4, "run s.json --runs 2 --out no/folder/t.csv"), 2, "cannot be written");
  write("other.json", "{");
  write("rank.sh",
        "[ \"${OMPI_COMM_WORLD_RANK:-$PMI_RANK}\" = 2 ] && exec \"$1\" run other.json\nexec \"$@\"\n");
  expect_one_message(command_through(launcher(3, "sh rank.sh"), "run s.json"), 2, "other.json");
}

TEST_F(FailingRanks, StopInMidRunWhenTheDiskIsFull) {
  expect_one_message(command_on(3, "run s.json --out /dev/full --duration 100000"), 1,
                     "/dev/full: cannot be written");
}

TEST_F(FailingRanks, EndWhenOneIsKilledAndKeepTheLastSnapshot) {
  ASSERT_EQ(command_on(2, "run s.json --save s.snap").status, 0);
  const std::string before = read("s.snap");
  constexpr int kTimedOut = 124;
  EXPECT_THAT(run_until(1, "kill -KILL $pid").status, testing::AllOf(testing::Ne(0), testing::Ne(kTimedOut)));
  EXPECT_TRUE(read("s.snap") == before);
}

TEST_F(FailingRanks, AllSaveWhenOneIsAskedToStop) {
  ASSERT_EQ(command("run s.json --save s.snap").status, 0);
  expect_one_message(run_until(2, "kill -TERM $pid"), 1, "interrupted");
  const Result refused = command("run s.json --resume s.snap");
  EXPECT_THAT(refused.err, testing::HasSubstr("after this run ends"))
      << "it is whole, and later than the last";
}

}  // namespace
}  // namespace throng::test
