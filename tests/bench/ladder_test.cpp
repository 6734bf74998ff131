#include <gmock/gmock.h>

#include <sstream>

#include "tools/ladder/outcome.h"

namespace throng::bench {
namespace {

// One character, who walks a metre in each tick and is grounded in the even ones. Tick n takes n ns.
class ScriptedCrowd : public Crowd {
 public:
  ScriptedCrowd(char letter, std::string& log) : letter_(letter), log_(log) {}

  double tick() override {
    log_ += letter_;
    poses_.positions[0].x += 100;
    poses_.modes[0] = ++ticks_ % 2 == 0 ? THRONG_MODE_WALKING : THRONG_MODE_FALLING;
    return ticks_ * 1e-9;
  }
  const tools::Poses& poses() override { return poses_; }

 private:
  char letter_;
  std::string& log_;
  tools::Poses poses_{{Vec3d{}}, {}, {}, {0}};
  int ticks_ = 0;
};

Entry scripted(char letter, std::string& log, double ticks, std::uint64_t warm_up_ticks) {
  tools::Scenario scenario;
  scenario.duration = ticks / scenario.tick_rate;
  const auto start = [letter, &log](const tools::Scenario&) {
    return std::make_unique<ScriptedCrowd>(letter, log);
  };
  return {"scripted", scenario, {{letter}, start}, warm_up_ticks};
}

TEST(Ladder, SharesOutEveryTickAmongTheTurns) {
  std::string log;
  take_turns({scripted('a', log, 7, 0), scripted('b', log, 3, 0)}, 3);
  EXPECT_EQ(log, "aabaabaaab");
}

TEST(Ladder, MeasuresOnlyWhatFollowsTheWarmUp) {
  std::string log;
  const Outcome run = take_turns({scripted('a', log, 6, 3)}, 2)[0];
  EXPECT_DOUBLE_EQ(run.nanoseconds, (4 + 5 + 6) / 3.0);
  EXPECT_DOUBLE_EQ(run.speed, 100 * 60);
  EXPECT_DOUBLE_EQ(run.grounded, 2 / 3.0);
}

TEST(Ladder, KeepsTheTimeOfEveryTickWithTheWarmUp) {
  std::string log;
  EXPECT_THAT(take_turns({scripted('a', log, 3, 1)}, 2)[0].tick_seconds,
              testing::Pointwise(testing::DoubleEq(), {1e-9, 2e-9, 3e-9}));
}

TEST(Ladder, GivesEachRunItsOwnCopyOfATimedTick) {
  tools::Scenario scenario;
  scenario.duration = 2 / scenario.tick_rate;
  scenario.groups.push_back({.places = {Vec3d{}}});
  const Rung counting = tuned_rung([calls = 0.0](tools::Simulation&) mutable { return ++calls; });
  const std::vector<Outcome> runs = take_turns({{"a", scenario, counting}, {"b", scenario, counting}}, 2);
  EXPECT_THAT(runs[0].tick_seconds, testing::ElementsAre(1, 2));
  EXPECT_THAT(runs[1].tick_seconds, testing::ElementsAre(1, 2));
}

TEST(Ladder, FailsWhenTwoRungsEndInDifferentStates) {
  std::vector<Outcome> runs{
      {"a", "jolt", 1, 1, 1, {}}, {"a", "reference", 1, 1, 1, 7}, {"b", "simd", 1, 1, 1, 8}};
  std::ostringstream out;
  EXPECT_TRUE(hashes_agree(runs, out));
  runs.push_back({"a", "simd", 1, 1, 1, 8});
  EXPECT_FALSE(hashes_agree(runs, out));
  EXPECT_THAT(out.str(), testing::StartsWith("a: simd"));
}

TEST(Ladder, TakesTheMedianOfOneRungsRuns) {
  const std::vector<Outcome> runs{{"a", "reference", 900, 1, 1, 7},
                                  {"a", "reference", 1, 1, 1, 7},
                                  {"a", "simd", 1000, 1, 1, 7},
                                  {"a", "reference", 200, 1, 1, 7}};
  EXPECT_EQ(median_run(runs, "reference").nanoseconds, 200);
}

}  // namespace
}  // namespace throng::bench
