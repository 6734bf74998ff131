// The judge of pairs can fail: it is shown overlaps, and each excuse beside the case that it does not cover.
#include "tests/soak/pairs.h"

#include "tests/soak/pieces.h"

namespace throng::soak {
namespace {

// Two walkers of radius 34 and height 176. One stands at the origin, and the other comes 2 cm into it.
class TheJudgeOfPairs : public testing::Test {
 protected:
  TheJudgeOfPairs() {
    defs_.fill(throng_default_profile_def());
    for (throng_profile_def& def : defs_) def.collide_characters = true;
    move(0, {}, {});
    move(1, {70, 0, 0}, {66, 0, 0});
    move(2, {0, 900, 0}, {0, 900, 0});
  }

  void move(std::uint32_t who, const Vec3d& from, const Vec3d& to) {
    const auto walker_at = [&](const Vec3d& feet) {
      return Sighting{feet, {}, 0, defs_.at(who).half_height, who + 1, THRONG_MODE_WALKING, 0, 0};
    };
    all_.at(who) = {who, &defs_.at(who), walker_at(from), walker_at(to)};
  }

  [[nodiscard]] PairReport report() const { return PairJudge(level_, all_, 0.01).report(); }

  // On the first two.
  [[nodiscard]] Verdict verdict() const {
    for (const PairFinding& finding : report().overlaps) {
      if (finding.one->index + finding.other->index == 1) return finding.verdict;
    }
    return Verdict::kSound;
  }

  Obstacle& add_box(const Vec3d& low, const Vec3d& high) {
    constexpr throng_pose kAtOrigin{{}, {0, 0, 0, 1}};
    return level_.emplace_back(Obstacle{Solid(box_between(low, high)), kAtOrigin, kAtOrigin});
  }

  std::array<throng_profile_def, 3> defs_{};
  std::array<Passage, 3> all_{};
  std::vector<Obstacle> level_;
};

TEST_F(TheJudgeOfPairs, FindsAnOverlapJustOverTheLimitHoweverSlowlyItGrew) {
  move(1, {70, 0, 0}, {67.91, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kSound);
  move(1, {67.91, 0, 0}, {67.89, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  move(1, {67.89, 0, 0}, {67.8, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kStillParting);
}

TEST_F(TheJudgeOfPairs, CountsOnlyThoseThatBeganApartAndEndedNear) {
  EXPECT_EQ(report().near, 1);
  move(2, {0, 900, 0}, {-77, 0, 0});
  EXPECT_EQ(report().near, 2);
  move(2, {0, 900, 0}, {-79, 0, 0});
  EXPECT_EQ(report().near, 1);
  move(1, {60, 0, 0}, {66, 0, 0});
  EXPECT_EQ(report().near, 0);
}

// The centres of their nearest caps differ by 400 in height and 500 in all when they touch.
TEST_F(TheJudgeOfPairs, MeasuresUnderTheRoundBottomOfAGiant) {
  defs_[0].radius = defs_[0].half_height = 466;
  move(0, {0, 0, 76}, {0, 0, 76});
  move(2, {-450, 900, 0}, {-450, 900, 0});
  move(1, {310, 0, 0}, {300, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kSound);
  move(1, {310, 0, 0}, {299.5, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  EXPECT_NEAR(report().overlaps.at(0).depth, 0.3, 0.001);
}

TEST_F(TheJudgeOfPairs, PassesOverThoseWhoDoNotCollide) {
  defs_[0].layer = 3;
  defs_[1].ignored_layers = 4;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  defs_[1].ignored_layers = 8;
  EXPECT_EQ(verdict(), Verdict::kSound);
  defs_[1].ignored_layers = 0;
  all_[0].after.ragdoll = THRONG_RAGDOLL_GET_UP_FROM_BACK;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  all_[0].before.ragdoll = THRONG_RAGDOLL_FLAIL;
  EXPECT_EQ(verdict(), Verdict::kSound);
  move(0, {}, {});
  defs_[0].collide_characters = false;
  EXPECT_EQ(verdict(), Verdict::kSound);
}

TEST_F(TheJudgeOfPairs, ExcusesOnlyAShallowShoveByAHeavierOneThatWasStepped) {
  defs_[1].mass *= 2;
  move(1, {70, 0, 0}, {62.9, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kShoved);
  all_[1].is_stepped = false;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  move(1, {70, 0, 0}, {62.7, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
}

TEST_F(TheJudgeOfPairs, ExcusesOneMovedOutOfAThirdOnlyAsFarAsThatMovesIt) {
  move(2, {138, 0, 0}, {138, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  move(2, {130, 0, 0}, {138, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kMovedAside);
  defs_[2].collide_characters = false;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  defs_[2].collide_characters = true;
  move(1, {70, 0, 0}, {64, 0, 0});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
}

TEST_F(TheJudgeOfPairs, ExcusesAFallOntoSomeoneButNotAJumpIntoThem) {
  move(1, {70, 0, 109}, {60, 0, 50});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  all_[1].left_the_ground = true;
  EXPECT_EQ(verdict(), Verdict::kFromAboveOrBelow);
  all_[1].before.feet.z = 107;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
}

TEST_F(TheJudgeOfPairs, ExcusesStandingUpUnderSomeoneButNotBesideThem) {
  all_[0].before.half_height = 40;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  move(1, {40, 0, 100}, {40, 0, 100});
  EXPECT_EQ(verdict(), Verdict::kStoodUp);
}

TEST_F(TheJudgeOfPairs, ExcusesHeadToFootAtAnEdgeButNotOnASlopeOrAStep) {
  move(1, {70, 0, 140}, {50, 0, 140});
  EXPECT_EQ(verdict(), Verdict::kHeadToFoot);
  defs_[0].half_height = defs_[1].half_height = 34;
  move(0, {}, {});
  move(1, {90, 0, 80}, {49, 0, 46});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  move(1, {90, 0, 40}, {30, 0, 40});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
}

TEST_F(TheJudgeOfPairs, ExcusesAStepDownOntoAHeadButNotALongerDrop) {
  defs_[0].half_height = defs_[1].half_height = 34;
  move(0, {}, {});
  move(1, {50, 0, 70}, {40, 0, 30});
  EXPECT_EQ(verdict(), Verdict::kHeadToFoot);
  move(1, {50, 0, 170}, {40, 0, 30});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
}

TEST_F(TheJudgeOfPairs, ExcusesAPuppetThatMovesButNotOneWhoWalksIntoIt) {
  all_[0].before.mode = all_[0].after.mode = THRONG_MODE_CUSTOM;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  all_[1].before.mode = all_[1].after.mode = THRONG_MODE_CUSTOM;
  EXPECT_EQ(verdict(), Verdict::kMovedByHost);
}

TEST_F(TheJudgeOfPairs, ExcusesOnePushedOutOfTheLevelButNotOneBesideItOrOnTheMesh) {
  add_box({105, -50, 0}, {200, 50, 200});
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  add_box({100, -50, 0}, {200, 50, 200});
  EXPECT_EQ(verdict(), Verdict::kPushedOutOfLevel);
  all_[1].before.mode = all_[1].after.mode = THRONG_MODE_NAV_WALKING;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  all_[1].is_new_to_mesh = true;
  EXPECT_EQ(verdict(), Verdict::kPutOnMesh);
}

TEST_F(TheJudgeOfPairs, ExcusesOnlyABodyThatMovedAndCouldReach) {
  Obstacle& ram = add_box({105, -50, 0}, {200, 50, 200});
  ram.is_moving = true;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
  ram.pose.position[0] = -5;
  EXPECT_EQ(verdict(), Verdict::kMovedByBody);
  ram.last_pose.position[0] = 50;
  ram.pose.position[0] = 45;
  EXPECT_EQ(verdict(), Verdict::kOverlap);
}

}  // namespace
}  // namespace throng::soak
