// Where a crowd starts, and how it wanders.
#include "tests/support/oracle.h"
#include "tests/support/stage.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

TEST(Wander, FollowsItsPublishedFormula) {
  EXPECT_EQ(splitmix64(0), 0xE220A8397B1DCDAFU);
  tools::Wander wander(5, 250);
  int idle = 0;
  for (std::uint64_t tick = 7; tick < 300; ++tick) {
    const std::vector<Vec3f>& inputs = wander.at(tick);
    for (std::uint64_t i = 0; i < inputs.size(); ++i) {
      const std::uint64_t hash = splitmix64(5 + 1000003 * i + (tick + 37 * i) / 120);
      const double heading = static_cast<double>(hash >> 8 & 65535U) / 65536 * 2 * kPi;
      const Vec3d right = hash % 10 == 0 ? Vec3d{} : Vec3d{std::cos(heading), std::sin(heading), 0};
      ASSERT_TRUE(is_near(widen(inputs[i]), right, 1e-6));
      idle += right == Vec3d{} ? 1 : 0;
    }
  }
  EXPECT_GT(idle, 0);
}

TEST(Wander, GivesSomeOfAGroupWhatItGivesAll) {
  constexpr std::size_t kFirstId = 10;
  tools::Wander all(5, 250), some(5, 250);
  std::vector<std::uint32_t> ids{10, 77, 259};
  for (std::uint64_t tick = 0; tick < 300; ++tick) {
    if (tick == 150) {
      ids[1] = 78;
      some.forget();
    }
    const std::vector<Vec3f>& right = all.at(tick);
    const std::vector<Vec3f>& inputs = some.at(tick, ids, kFirstId);
    for (std::size_t row = 0; row < ids.size(); ++row)
      ASSERT_EQ(inputs[row], right[ids[row] - kFirstId]) << tick;
  }
}

TEST(TakenSpace, AgreesWithTryingEveryPairAmongMixedSizesAndStoreys) {
  struct Placed {
    Vec3d feet;
    throng_profile_def profile;
  };
  std::vector<Placed> placed;
  tools::TakenSpace taken;
  Random random(1);
  int refused = 0;
  for (int i = 1; i <= 4000; ++i) {
    throng_profile_def profile = throng_default_profile_def();
    profile.radius = static_cast<float>(i % 100 == 0 ? random.between(100, 2000) : random.between(1, 70));
    profile.half_height = profile.radius * static_cast<float>(random.between(1, 4));
    const Vec3d feet{random.between(-900, 900), random.between(-900, 900), random.between(-900, 900)};
    const bool has_room = std::ranges::none_of(placed, [&](const Placed& other) {
      return feet.z < other.feet.z + 2 * other.profile.half_height &&
             other.feet.z < feet.z + 2 * profile.half_height &&
             length(flat(feet - other.feet)) < profile.radius + other.profile.radius + tools::kElbowRoom;
    });
    ASSERT_EQ(taken.has_room(feet, profile), has_room) << i;
    refused += has_room ? 0 : 1;
    if (has_room) {
      taken.take(feet, profile);
      placed.push_back({feet, profile});
    }
    if (i % 1000 != 0) continue;
    placed.resize(placed.size() / 2);
    taken.keep_first(placed.size());
  }
  EXPECT_TRUE(is_between(refused, 500, 3500));
}

TEST(Spawns, AreWalkableClearOfTheLevelAndOutsideSolids) {
  const Mesh level = ground(1000) + box({-900, -900, 0}, {0, 0, 400}) + ramp(60, 600, 300);
  tools::Scenario scenario = tools::wandering_crowd(body_of(level), 200);
  scenario.groups[0].spawn_box = {{-1000, -1000, -1}, {500, 1000, 100}};
  tools::Simulation simulation(scenario, one_thread());
  EXPECT_THAT(simulation.poses().modes, testing::Each(THRONG_MODE_WALKING));
  for (const Vec3d& feet : simulation.spawn_places()) {
    EXPECT_LE(feet.x, 500);
    EXPECT_FALSE(is_between(feet.x, -900, 0) && is_between(feet.y, -900, 0));
    EXPECT_GE(oracle::clearance({feet + Vec3d{0, 0, kHalfHeight}, kRadius, kHalfHeight}, level, 1), -0.02);
  }
}

}  // namespace
}  // namespace throng::test
