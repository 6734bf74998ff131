// What binds the pedestrian preset, and the ways in which a crowd can lock up.
#include <gmock/gmock.h>

#include "bench/pedestrians/standards.h"
#include "tests/support/scenes.h"

namespace throng::test {
namespace {

using pedestrians::run_trial;

pedestrians::SetUps set_ups(std::uint64_t seed, double tick_rate) {
  return {THRONG_SOURCE_DIR "/examples/pedestrians", seed, tick_rate};
}

void expect_met(const pedestrians::Rows& rows) {
  EXPECT_FALSE(rows.empty());
  for (const pedestrians::Row& row : rows)
    EXPECT_TRUE(row.is_met) << row.set_up << ": " << row.result << ", against " << row.criterion;
}

// IMO 4's room, with walls of no thickness and a door of any width.
tools::Scenario room_with_door(double width, std::uint64_t seed, double tick_rate) {
  tools::Scenario scenario = set_ups(seed, tick_rate).load("door");
  const std::vector<Vec3d> outline{
      {800, 250 - width / 2, 0}, {800, 0, 0}, {0, 0, 0}, {0, 500, 0}, {800, 500, 0},
      {800, 250 + width / 2, 0}};
  Mesh level = ground(1200);
  for (std::size_t i = 1; i < outline.size(); ++i) level = level + wall(outline[i - 1], outline[i]);
  scenario.level = {body_of(level)};
  return scenario;
}

TEST(Pedestrians, PassAMetreWideDoorAtTheImoRateWhateverTheSeedOrTickRate) {
  std::uint64_t seed = 0;
  for (const double tick_rate : {20, 30, 60, 120}) {
    expect_met(pedestrians::door_flow(set_ups(++seed, tick_rate)));
    const double flow = 100 / run_trial(room_with_door(100, seed, tick_rate)).time();
    EXPECT_THAT(flow, testing::AllOf(testing::Ge(0.9), testing::Le(1.33))) << tick_rate << " Hz";
  }
}

TEST(Pedestrians, KeepTheMeasuredSpeedAtEachDensity) {
  expect_met(pedestrians::narrow_corridor_speeds(set_ups(1, 30)));
}

TEST(Pedestrians, FlowAsMeasuredPeopleDoAtAnyTickRate) {
  for (const double tick_rate : {10, 30}) {
    expect_met(pedestrians::exit_flows(set_ups(1, tick_rate)));
    expect_met(pedestrians::corridor_flows(set_ups(1, tick_rate)));
    expect_met(pedestrians::stairwell_flows(set_ups(1, tick_rate)));
  }
}

TEST(Pedestrians, DoNotArchOverANarrowDoor) {
  for (const double width : {70, 80, 90}) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      tools::Scenario scenario = room_with_door(width, seed, 30);
      scenario.duration = 200;
      EXPECT_EQ(run_trial(scenario).measures.arrivals, 100U) << width << " cm, seed " << seed;
    }
  }
}

TEST(Pedestrians, GetThroughEachOtherInACorridor) {
  for (std::uint64_t seed = 0; seed < 2; ++seed)
    EXPECT_EQ(run_trial(set_ups(seed, 20).load("counterflow")).measures.arrivals, 200U) << "seed " << seed;
}

// A single file carries under one a second.
TEST(Pedestrians, RoundAWideCornerManyAbreast) {
  constexpr double kLeastFlow = 2.5;
  EXPECT_GT(500 / run_trial(set_ups(1, 10).load("route-corner")).time(), kLeastFlow);
}

TEST(Pedestrians, TakeStairsAtTheirSetSpeedAndGoDownFasterThanUp) {
  for (const double tick_rate : {20, 60}) {
    expect_met(pedestrians::stair_times(set_ups(1, tick_rate)));
    expect_met(pedestrians::crowded_stairs(set_ups(1, tick_rate)));
  }
}

TEST(Pedestrians, TakeTheNearestExitWhenItHasNoQueue) {
  constexpr double kTooCloseToCall = 150;  // cm from a middle line of the hall
  const Vec3d middle{1500, 1000, 0};
  tools::Scenario scenario = set_ups(1, 20).load("hall-four-exits");
  scenario.groups[0].count = 20;
  for (const pedestrians::Walk& walk : run_trial(scenario).walks) {
    const Vec3d from = walk.start - middle;
    const Vec3d to = walk.end - middle;
    EXPECT_TRUE(abs(from.x) < kTooCloseToCall || from.x * to.x > 0) << walk.start.x << ", " << walk.start.y;
    EXPECT_TRUE(abs(from.y) < kTooCloseToCall || from.y * to.y > 0) << walk.start.x << ", " << walk.start.y;
  }
}

TEST(Standards, GiveNoTimeToARunThatLeavesSomeoneBehind) {
  tools::Scenario scenario = room_with_door(100, 0, 20);
  scenario.duration = 20;
  EXPECT_TRUE(std::isnan(run_trial(scenario).time()));
}

}  // namespace
}  // namespace throng::test
