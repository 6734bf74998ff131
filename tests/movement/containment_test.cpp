// Nobody ends a tick in the level or passes through it, as judged by the oracle.
#include <algorithm>

#include "simd/angles.h"
#include "tests/support/oracle.h"
#include "tests/support/scenes.h"
#include "tests/support/seeded.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

constexpr double kRoom = 700;
constexpr double kDeepestAllowed = 0.1;

// A closed room of no thickness, full of crossing triangles of every size, slivers among them.
Mesh cluttered_room(Dice& dice) {
  Mesh level = box({-kRoom, -kRoom, 0}, {kRoom, kRoom, kRoom});
  for (int i = dice.whole(20, 200); i > 0; --i) {
    const Vec3d a = flat(dice.within(kRoom)) + Vec3d{0, 0, dice.spread(1, 400)};
    const Vec3d b = a + dice.within(dice.spread(5, 400));
    const Vec3d c = dice.chance(0.2) ? (a + b) * 0.5 + dice.within(dice.spread(1e-5, 1))
                                     : a + dice.within(dice.spread(5, 400));
    level.add_triangle(a, b, c);
    if (dice.chance(0.1)) level.add_triangle(c, b, a);
  }
  return level;
}

throng_profile_def random_profile(Dice& dice) {
  throng_profile_def profile = throng_default_profile_def();
  profile.radius = static_cast<float>(dice.spread(8, 60));
  profile.half_height = profile.radius * static_cast<float>(dice.one_of({1, 1.5, 2.6}));
  profile.step_height = static_cast<float>(dice.one_of({0, 10, 45, 90}));
  profile.walk_speed = static_cast<float>(dice.spread(100, 3000));
  profile.leave_ledges = dice.chance(0.8);
  profile.perch_margin = static_cast<float>(dice.one_of({0, 0, 15}));
  profile.keep_horizontal_speed = dice.chance(0.8);
  profile.air_control = static_cast<float>(dice.one_of({0.05, 1}));
  return profile;
}

tools::Scenario crowd_in(const Mesh& level, Dice& dice, double rate) {
  tools::Scenario scenario;
  scenario.tick_rate = rate;
  scenario.level = {body_of(level)};
  scenario.profiles = {random_profile(dice)};
  tools::Group& crowd = scenario.groups.emplace_back();
  crowd.count = 24;
  crowd.spawn_box = {{-kRoom, -kRoom, -1}, {kRoom, kRoom, 1}};
  crowd.wander_seed = dice.whole(0, 1000);
  for (int tick = 0; tick < 200; tick += 7) crowd.script.push_back(jump(dice.chance(0.15), tick / rate));
  return scenario;
}

oracle::Capsule capsule_at(const Vec3d& feet, const throng_profile_def& profile) {
  return {feet + Vec3d{0, 0, profile.half_height}, profile.radius, profile.half_height};
}

TEST(Containment, HoldsAtAnySpeedAndTickLength) {
  for_each_seed(12, [](Dice& dice) {
    const Mesh level = cluttered_room(dice);
    const tools::Scenario scenario = crowd_in(level, dice, dice.spread(0.5, 240));
    tools::Simulation simulation(scenario, tools::world_def_for(THRONG_BACKEND_AUTO, 1));
    for (int tick = 0; tick < 150; ++tick) {
      const Vec3d kick = dice.within(dice.spread(100, 1e5));
      const throng_character& kicked = simulation.characters()[static_cast<std::size_t>(dice.whole(0, 23))];
      tools::must(simulation.world().write(THRONG_VELOCITY, {&kicked, 1}, tools::for_all(kick)));
      simulation.tick();
      for (const Vec3d& feet : simulation.poses().positions) {
        ASSERT_GE(oracle::clearance(capsule_at(feet, scenario.profiles[0]), level, 0), -kDeepestAllowed)
            << "tick " << tick;
        ASSERT_TRUE(abs(feet.x) < kRoom && abs(feet.y) < kRoom &&
                    is_between(feet.z, -kDeepestAllowed, kRoom));
      }
    }
  });
}

// In a short tick a character goes nearly straight, so a line between its centres crosses only what it went
// through.
TEST(Containment, LetsNobodyThroughATriangle) {
  for_each_seed(12, [](Dice& dice) {
    const Mesh level = cluttered_room(dice);
    tools::Scenario scenario = crowd_in(level, dice, 120);
    scenario.profiles[0].walk_speed = 600;
    scenario.profiles[0].step_height =
        min(scenario.profiles[0].step_height, scenario.profiles[0].half_height);
    const Vec3d to_centre{0, 0, scenario.profiles[0].half_height};
    tools::Simulation simulation(scenario, tools::world_def_for(THRONG_BACKEND_AUTO, 1));
    for (int tick = 0; tick < 400; ++tick) {
      const std::vector<Vec3d> before = simulation.poses().positions;
      simulation.tick();
      const std::vector<Vec3d>& after = simulation.poses().positions;
      for (std::size_t id = 0; id < after.size(); ++id) {
        ASSERT_FALSE(oracle::crosses(before[id] + to_centre, after[id] + to_centre, level))
            << id << " in tick " << tick;
      }
    }
  });
}

TEST(Containment, FreesOrReportsWhoeverStartsInTheLevel) {
  for_each_seed(12, [](Dice& dice) {
    const Mesh level = cluttered_room(dice);
    tools::Scenario scenario = crowd_in(level, dice, 60);
    tools::Group& crowd = scenario.groups[0];
    crowd.count = 200;
    while (crowd.places.size() < crowd.count)
      crowd.places.push_back(flat(dice.within(kRoom)) + Vec3d{0, 0, dice.between(-5, 200)});
    tools::Simulation simulation(scenario, tools::world_def_for(THRONG_BACKEND_AUTO, 1));
    simulation.tick();
    std::vector<std::uint8_t> stuck(crowd.count);
    tools::must(simulation.world().read(THRONG_STUCK, simulation.characters(), target(stuck.data(), 1)));
    EXPECT_LE(std::ranges::count(stuck, 1), 4);
    const std::vector<Vec3d>& positions = simulation.poses().positions;
    for (std::size_t id = 0; id < crowd.count; ++id) {
      EXPECT_EQ(oracle::clearance(capsule_at(positions[id], scenario.profiles[0]), level, 0) < -0.011,
                stuck[id] == 1)
          << id;
    }
  });
}

TEST(Depenetration, LeavesAWallThroughTheMiddleOfTheCapsule) {
  const Track track = Solo{.level = ground() + wall({0, -500, 0}, {0, 500, 0})}.run();
  EXPECT_TRUE(is_between(abs(track[1].position.x), 34, 34.5));
  EXPECT_TRUE(track.is_still_after(0.01));
}

TEST(Depenetration, LiftsABuriedCharacterWithoutLaunchingIt) {
  for (const double depth : {20, 80}) {
    const Track track = Solo{extruded({{-900, 0, 0}, {900, 0, 0}}), {30, 0, -depth}}.run();
    EXPECT_TRUE(is_near(track[1].position, {30, 0, kHover}, 0.01));
    EXPECT_TRUE(track.is_still_after(0.01));
  }
}

TEST(Depenetration, NeverTakesTheCentreThroughAWall) {
  const Track track = Solo{.level = box({-20, -20, 0}, {20, 20, 200}), .script = {go({600, 0, 0})}}.run();
  EXPECT_TRUE(is_near(track.end_point(), {0, 0, kHover}, 0));
}

}  // namespace
}  // namespace throng::test
