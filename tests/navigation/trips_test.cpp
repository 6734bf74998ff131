// Wherever input has taken a character in a random level, a goal takes it too.
#include "tests/soak/trips/report.h"
#include "tests/support/command.h"

namespace throng::test {
namespace {

TEST(Trips, ArriveInNinetyNineCasesOfAHundred) {
  constexpr std::uint64_t kLevels = 16;
  std::size_t trips = 0, failures = 0;
  std::string report;
  for (std::uint64_t seed = 0; seed < kLevels; ++seed) {
    const Trial trial = run_trial(seed);
    trips += trial.trip_count;
    failures += trial.failures.size();
    report += describe_failures(trial);
  }
  EXPECT_GT(trips, 60 * kLevels);
  EXPECT_GE(1 - static_cast<double>(failures) / static_cast<double>(trips), kLeastTripShare) << report;
}

using TheJudgeOfTrips = CommandTest;

TEST_F(TheJudgeOfTrips, FailsAGoalInTheAirAndWritesAScenarioThatDoesTheSame) {
  Dice dice(0);
  Site site(dice);
  site.mesh = ground(1000);
  const Vec3d start = site.position + Vec3d{0, 0, kHover};
  std::vector<Trip> trips{{start, start + Vec3d{500, 0, 0}}, {start, start + Vec3d{0, 500, 300}}};
  travel(site, trips);
  EXPECT_TRUE(trips[0].has_arrived);
  EXPECT_FALSE(trips[1].has_arrived);
  EXPECT_THAT(describe_failures({0, site, 2, {trips[1]}}), testing::HasSubstr("no ground"));

  write("trips.json", scenario_of(site, trips));
  const Result result = command("run trips.json --summary summary.json");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(read("summary.json"), testing::ContainsRegex(R"("arrived": ?1,)"));
}

}  // namespace
}  // namespace throng::test
