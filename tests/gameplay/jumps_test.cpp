// Jumps, as players make them.
#include "tests/gameplay/arena.h"

namespace throng::test {
namespace {

TEST(ARunner, KeepsItsSpeedThroughAJumpOnAnyStairs) {
  for_each_seed(60, [](Dice& dice) {
    const double rise = dice.between(10, 30), run = dice.between(max(rise * 1.1, 22.0), 45),
                 rate = dice.one_of({20, 60, 144});
    Mesh level = ground();
    for (int i = 0; i < 70; ++i) level.add_box({{i * run, -200, i * rise}, {4000, 200, (i + 1) * rise}});
    Solo solo{level,
              {-200, 0, kHover},
              {push({1, 0, 0})},
              2,
              rate,
              profile_with({{"radius", dice.between(15, 45)}, {"jump_speed", dice.between(300, 600)}})};
    const double yaw = dice.between(0, 360);
    const double running = solo.run_placed(yaw).end_point().x;
    solo.script.push_back(jump(true, dice.between(0.3, 0.9)));
    EXPECT_NEAR(solo.run_placed(yaw).end_point().x, running, 15);
  });
}

TEST(AJumper, IsLiftedOverNothingThatIsHigherThanAStep) {
  const Solo solo{ground() + box({200, -900, 0}, {900, 900, 135}),
                  {0, 0, kHover},
                  {push({1, 0, 0}), jump(true, 0.2)},
                  2,
                  60,
                  profile_with()};
  EXPECT_LT(solo.run().highest(), 93);
}

TEST(AJumper, LandsWhereItTookOffOnAFastPlatform) {
  for_each_seed(40, [](Dice& dice) {
    const Vec3d velocity = flat(dice.within(2500));
    Solo solo{{},
              {0, 0, kHover},
              {jump(true, 0.3)},
              2,
              dice.one_of({15, 60, 240}),
              profile_with({{"jump_speed", dice.between(300, 600)}})};
    solo.bodies = {moving(box({-300, -300, -20}, {300, 300, 0}), velocity)};
    const Track track = solo.run();
    EXPECT_GT(track.highest(), 40);
    EXPECT_TRUE(is_near(track.end_point(), velocity * track.back().time + Vec3d{0, 0, kHover}, 0.3));
  });
}

TEST(AHeldJump, RisesAsHighAtAnyTickRate) {
  const auto apex = [](double hold, double gravity, double rate) {
    const Track track =
        Solo{ground(),     {0, 0, kHover},
             {jump(true)}, 1.5,
             rate,         profile_with({{"jump_hold", hold}, {"gravity_while_jumping", gravity}})}
            .run();
    const Row& top = *std::ranges::max_element(track, {}, [](const Row& row) { return row.position.z; });
    return top.position.z + square(top.velocity.z) / (2 * 980) - kHover;
  };
  for (const double rate : {7, 15, 50, 60, 144, 240}) {
    EXPECT_NEAR(apex(0.25, 1, rate), 186.09, 0.02) << rate;
    EXPECT_NEAR(apex(0.21, 1, rate), 172.36, 0.02) << rate;
    EXPECT_NEAR(apex(0.25, 0, rate), 195, 0.02) << rate;
  }
}

}  // namespace
}  // namespace throng::test
