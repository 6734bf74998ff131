// Handles, and the host's arrays.
#include <algorithm>

#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

TEST(Handles, StayWithTheirCharactersThroughAddingAndRemoving) {
  Stage stage;
  Dice dice(1);
  std::vector<std::pair<throng_character, Vec3d>> living;
  for (int round = 0; round < 2000; ++round) {
    if (living.empty() || dice.chance(0.65)) {
      const Vec3d feet = flat(dice.within(4000)) + Vec3d{0, 0, kHover};
      living.emplace_back(stage.spawn(feet), feet);
    } else {
      const auto gone = living.begin() + dice.whole(0, static_cast<int>(living.size()) - 1);
      must(stage.remove_characters({&gone->first, 1}));
      living.erase(gone);
    }
    if (round % 100 == 0) stage.run(1);
  }
  ASSERT_GT(living.size(), 512U);
  for (const auto& [character, feet] : living) EXPECT_EQ(stage.position(character), feet);
}

TEST(AWorld, StepsWithAProfileThatCollidesAndNobodyInIt) {
  Stage stage;
  throng_profile profile{};
  must(stage.add_profile(throng_default_profile_def(), profile));
  EXPECT_NO_THROW(stage.run(1));
  EXPECT_TRUE(stage.events().empty());
}

TEST(Handles, AreStaleOnceRemovedEvenIfTheirSlotIsReused) {
  Stage stage;
  const throng_character old = stage.spawn();
  must(stage.remove_characters(std::array{old, old}));
  const throng_character fresh = stage.spawn();
  EXPECT_EQ(fresh.index, old.index);
  EXPECT_TRUE(
      is_refused(stage.remove_characters(std::array{fresh, old}), "characters[1]", THRONG_STALE_HANDLE));
  EXPECT_TRUE(is_refused(stage.remove_characters(std::array{throng_character{}}), "characters[0]",
                         THRONG_STALE_HANDLE));
  EXPECT_EQ(stage.mode(fresh), THRONG_MODE_WALKING);
}

TEST(Characters, StartWalkingOnlyNearAFloor) {
  Stage stage;
  EXPECT_EQ(stage.mode(stage.spawn({0, 0, 9.9})), THRONG_MODE_WALKING);
  const throng_character high = stage.spawn({500, 0, 10.5});
  EXPECT_EQ(stage.mode(high), THRONG_MODE_FALLING);
  stage.set(THRONG_POSITION, high, Vec3d{900, 0, 1});
  EXPECT_EQ(stage.mode(high), THRONG_MODE_WALKING);
}

TEST(Characters, ArePushedOutOfABodyThatIsAddedAroundThem) {
  Stage stage;
  const throng_character character = stage.spawn();
  stage.run(2);
  stage.add(wall({10, -500, 0}, {10, 500, 0}));
  stage.run(1);
  EXPECT_TRUE(is_between(stage.position(character).x, -24.5, -24));
}

TEST(Arrays, AreReadAndWrittenInsideTheHostsOwnStructs) {
  struct Agent {
    float input[3];
    std::uint8_t mode;
    double position[3];
  };
  std::array<Agent, 2> agents{{{{1, 0, 0}, 9, {}}, {{0, -1, 0}, 9, {}}}};
  Stage stage;
  const std::array characters{stage.spawn(), stage.spawn({0, -500, 500})};
  must(stage.write(THRONG_MOVE_INPUT, characters, source(agents[0].input, sizeof(Agent))));
  stage.run(1);
  must(stage.read(THRONG_POSITION, characters, target(agents[0].position, sizeof(Agent))));
  must(stage.read(THRONG_MODE, characters, target(&agents[0].mode, sizeof(Agent))));
  EXPECT_NEAR(agents[0].position[0], 2048 * kTick * kTick, 1e-5);
  EXPECT_LT(agents[1].position[1], -500);
  EXPECT_EQ(agents[0].mode, THRONG_MODE_WALKING);
  EXPECT_EQ(agents[1].mode, THRONG_MODE_FALLING);
}

}  // namespace
}  // namespace throng::test
