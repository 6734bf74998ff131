// Jumps and ladders.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

constexpr Vec3d kNearBank{-600, 100, 0}, kFarBank{700, 0, 0}, kRoof{1200, 0, 400};

// Two banks with a gap between them, and a roof beyond.
struct Gorge : Course {
  explicit Gorge(const Setting& given = {}, const throng_profile_def& walker = profile_with())
      : Course(box({-900, -300, -20}, {0, 300, 0}) + box({250, -300, -20}, {900, 300, 0}) +
                   box({900, -300, -20}, {1500, 300, 400}),
               given, walker) {}

  // Steps until it is well along a link.
  bool run_into(throng_character character, throng_travel kind) {
    for (int left = 600; left > 0; --left) {
      run(1);
      if (travel(character) == kind && is_between(feet(character).z, 20, 300)) return true;
    }
    return false;
  }

  throng_link_def jump = link_def(THRONG_TRAVEL_JUMP, {-50, 0, 0}, {300, 0, 0});
  throng_link_def ladder = link_def(THRONG_TRAVEL_LADDER, {850, 0, 0}, {950, 0, 400});
};

TEST(Links, LeadOverAGapAndUpAWallWithNoTeleport) {
  for_each_seed(8, [](Dice& dice) {
    const double radius = dice.one_of({20, 34, 42});
    Gorge gorge(random_setting(dice), profile_with({{"radius", radius}}));
    gorge.link(gorge.jump);
    gorge.link(gorge.ladder);
    const Journey journey = gorge.journey(kNearBank, kRoof, 15);
    EXPECT_TRUE(journey.arrives());
    EXPECT_LT(journey.longest_move(), 25);
    EXPECT_TRUE(journey.took(THRONG_TRAVEL_JUMP));
    EXPECT_TRUE(journey.took(THRONG_TRAVEL_LADDER));
    EXPECT_EQ(journey.travels.back(), THRONG_TRAVEL_WALK);
  });
}

TEST(Links, CarryACrowdOnOneRouteAtAnyTickRate) {
  for (const double rate : {5, 20, 144}) {
    Gorge gorge;
    gorge.tick = 1 / rate;
    gorge.link(gorge.jump);
    gorge.link(gorge.ladder);
    Dice dice(5);
    gorge.follow(gorge.enter_all(scattered(dice, 100, {-850, -250, 0}, {-100, 250, 0})),
                 gorge.route_to({gorge.point(kRoof)}));
    EXPECT_EQ(gorge.gather(THRONG_EVENT_ARRIVED, 12).size(), 100U) << rate << " Hz";
  }
}

TEST(Links, CarryCharactersThatCollideOneAfterAnother) {
  Gorge gorge({}, throng_default_profile_def());
  gorge.link(gorge.jump);
  gorge.link(gorge.ladder);
  const Party party =
      gorge.enter_all({{-300, -150, 0}, {-300, 0, 0}, {-300, 150, 0}, {-500, -80, 0}, {-500, 80, 0}});
  gorge.follow(party, gorge.route_to({gorge.point(kRoof, 100)}, {}, true));
  EXPECT_EQ(gorge.gather(THRONG_EVENT_ARRIVED, 30).size(), party.size());
}

TEST(Links, AreNamedByThePathsThatUseThem) {
  Gorge gorge;
  const throng_link jump = gorge.link(gorge.jump), ladder = gorge.link(gorge.ladder);
  const FoundPath path = gorge.path(kNearBank, kRoof);
  std::vector<std::pair<throng_travel, std::uint32_t>> used;
  for (std::size_t i = 1; i < path.corners.size(); ++i) {
    const throng_corner& corner = path.corners[i];
    if (corner.travel == THRONG_TRAVEL_WALK && corner.link.number == 0) continue;
    used.emplace_back(corner.travel, corner.link.number);
    const throng_link_def& def = corner.travel == THRONG_TRAVEL_JUMP ? gorge.jump : gorge.ladder;
    EXPECT_TRUE(is_near(path.points[i - 1], vector_of(def.from), 5));
    EXPECT_TRUE(is_near(path.points[i], vector_of(def.to), 5));
  }
  EXPECT_THAT(used, testing::ElementsAre(std::pair{THRONG_TRAVEL_JUMP, jump.number},
                                         std::pair{THRONG_TRAVEL_LADDER, ladder.number}));
}

TEST(Links, WithAnEndInTheAirServeNobody) {
  Gorge gorge;
  gorge.link(gorge.link_def(THRONG_TRAVEL_JUMP, {-50, 0, 0}, {300, 0, 900}));
  EXPECT_FALSE(gorge.can_reach(kNearBank, kFarBank));
}

TEST(Links, OpenAWayWhenAddedAndCloseItWhenRemoved) {
  for (const bool by_route : {false, true}) {
    Gorge gorge({.by_route = by_route});
    const throng_character first = gorge.enter(kNearBank), second = gorge.enter(kNearBank);
    gorge.send(first, kFarBank);
    EXPECT_TRUE(gorge.watch(first, 3).gives_up({THRONG_CAUSE_NO_WAY}));
    const throng_link jump = gorge.link(gorge.jump);
    EXPECT_TRUE(gorge.watch(first, 5).arrives());
    gorge.send(second, kFarBank);
    gorge.run(15);
    must(Status::of(throng_remove_link, gorge.get(), jump));
    const Journey journey = gorge.watch(second, 4);
    EXPECT_TRUE(journey.gives_up({THRONG_CAUSE_NO_WAY}));
    EXPECT_GT(journey.end().z, -kRadius);
  }
}

TEST(Links, ThatAreRemovedStillBringWhoeverIsOnThemToTheirEnd) {
  Gorge gorge;
  const throng_link jump = gorge.link(gorge.jump), ladder = gorge.link(gorge.ladder);
  const throng_character hero = gorge.enter(kNearBank);
  gorge.send(hero, kRoof);
  ASSERT_TRUE(gorge.run_into(hero, THRONG_TRAVEL_JUMP));
  must(Status::of(throng_remove_link, gorge.get(), jump));
  ASSERT_TRUE(gorge.run_into(hero, THRONG_TRAVEL_LADDER));
  must(Status::of(throng_remove_link, gorge.get(), ladder));
  EXPECT_TRUE(gorge.watch(hero, 5).arrives());
}

TEST(Links, LetGoOfOneThatIsTeleported) {
  Gorge gorge;
  gorge.link(gorge.ladder);
  const throng_character hero = gorge.enter(kFarBank);
  gorge.send(hero, kRoof);
  ASSERT_TRUE(gorge.run_into(hero, THRONG_TRAVEL_LADDER));
  gorge.set(THRONG_POSITION, hero, Vec3d{1400, 200, 400 + kHover});
  EXPECT_TRUE(gorge.watch(hero, 3).arrives_within(std::hypot(200, 200)));
  EXPECT_EQ(gorge.mode(hero), THRONG_MODE_WALKING);
}

TEST(AJump, LeadsOneWayUnlessItJumpsBack) {
  for (const bool jumps_back : {false, true}) {
    Gorge gorge;
    gorge.jump.jumps_back = jumps_back;
    gorge.link(gorge.jump);
    EXPECT_TRUE(gorge.can_reach(kNearBank, kFarBank));
    const Journey back = gorge.journey(kFarBank, kNearBank, 6);
    EXPECT_TRUE(jumps_back ? back.arrives() : back.gives_up({THRONG_CAUSE_NO_WAY}));
  }
}

TEST(AJump, IsTakenOnlyWhileItsPenaltyIsLessThanTheWayRound) {
  // The way round is about 1,340 cm longer.
  for (const float penalty : {0.0F, 1000.0F, 1700.0F}) {
    Gorge gorge;
    gorge.build(box({-300, 300, -20}, {0, 1200, 0}) + box({0, 1000, -20}, {250, 1200, 0}) +
                box({250, 300, -20}, {550, 1200, 0}));
    gorge.jump.penalty = penalty;
    gorge.link(gorge.jump);
    const Journey journey = gorge.journey({-400, 0, 0}, {650, 0, 0});
    EXPECT_TRUE(journey.arrives());
    EXPECT_EQ(journey.took(THRONG_TRAVEL_JUMP), penalty < 1340) << penalty;
  }
}

TEST(ALadder, LeadsBothWaysAtItsSpeed) {
  for (const float speed : {100.0F, 400.0F}) {
    Gorge gorge;
    gorge.ladder.climb_speed = speed;
    gorge.link(gorge.ladder);
    for (const Journey& journey : {gorge.journey(kFarBank, kRoof), gorge.journey(kRoof, kFarBank)}) {
      EXPECT_TRUE(journey.arrives());
      const auto ticks =
          std::ranges::count_if(journey.track, [](const Vec3d& at) { return at.z > 100 && at.z < 300; });
      EXPECT_NEAR(static_cast<double>(ticks) * kTick * speed, 200, 15);
    }
  }
}

TEST(Links, ThatCannotBeCrossedAreLeftForAnotherWay) {
  Course course(ground(1500) + box({-10, -1500, 0}, {10, 1000, 600}));
  course.link(course.link_def(THRONG_TRAVEL_JUMP, {-150, 0, 0}, {150, 0, 0}));
  const Journey journey = course.journey({-400, 0, 0}, {400, 0, 0}, 12);
  EXPECT_TRUE(journey.took(THRONG_TRAVEL_JUMP));
  EXPECT_TRUE(journey.arrives());
}

}  // namespace
}  // namespace throng::test
