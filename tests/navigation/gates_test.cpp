// Whom a gate holds back, and how many it lets through.
#include "tests/navigation/gateway.h"

namespace throng::test {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

throng_profile_def colliding() { return throng_default_profile_def(); }

TEST(AGate, PassesPedestriansThroughAPassageAtItsRate) {
  for (const double hertz : {10, 20, 60}) {
    Gateway way(ground(1000) + wall_with_doors({0}, 80, 150), {}, pedestrian_profile());
    way.tick = 1 / hertz;
    way.gate(0.5, 40);
    way.follow(way.enter_ranks(5, 4, -200), way.route_to({way.point({800, 0, 0}, 300)}));
    way.pass_time(45);
    EXPECT_THAT(way.crossings, SizeIs(20)) << hertz;
    EXPECT_NEAR(way.flow(), 0.5, 0.01) << hertz;
    EXPECT_LT(way.largest_burst(0.5), 1.15) << hertz;
    EXPECT_EQ(way.lost, 0) << hertz;
  }
}

TEST(AGate, KeepsItsRateAtAnySpeedAndTickWithOrWithoutCollision) {
  for_each_seed(24, [](Dice& dice) {
    throng_profile_def def = dice.chance(0.5) ? colliding() : profile_with();
    def.walk_speed = static_cast<float>(dice.one_of({130, 600, 3000}));
    Gateway way(ground(30'000), random_setting(dice), def);
    way.tick = 1 / dice.one_of({10, 30, 60, 240});
    const double rate = dice.one_of({2, 5, 7.3});
    way.gate(rate, 20'000);
    way.enter_ranks(15, 3, -100);
    way.press_east(30 / rate);
    EXPECT_NEAR(way.flow(), rate, 0.03 * rate);
    EXPECT_GT(way.crossings.size(), 23U);
    EXPECT_LE(way.largest_burst(rate), 1.05);
  });
}

TEST(AGate, PassesSeveralInATickIfItsRateIsThatHigh) {
  Gateway way(ground(9000));
  way.tick = 0.1;
  way.gate(45, 5000);
  way.enter_ranks(100, 4, -100);
  way.press_east(8);
  EXPECT_NEAR(way.flow(), 45, 1);
}

TEST(AnIdleGate, SavesUpNoBurst) {
  Gateway way(ground(5000));
  way.gate(1);
  way.enter_ranks(10, 1, -300);
  way.pass_time(30);
  way.press_east(3);
  ASSERT_THAT(way.crossings, SizeIs(3));
  EXPECT_GE(way.crossings[1] - way.crossings[0], 1 - kTick);
}

TEST(AnIdleGate, DoesNotCheckALoneRunner) {
  for (const double hertz : {10, 60, 240}) {
    Gateway gated(ground(5000));
    Gateway open(ground(5000));
    gated.gate(0.1);
    for (Gateway* way : {&gated, &open}) {
      way->tick = 1 / hertz;
      way->enter_watched({{-300, 0, 0}});
      way->press_east(2);
    }
    EXPECT_THAT(gated.crossings, SizeIs(1));
    EXPECT_EQ(gated.position(gated.watched[0]), open.position(open.watched[0])) << hertz;
  }
}

TEST(AShutGate, HoldsEveryKindOfMove) {
  const std::vector<std::function<void(Gateway&)>> drives{
      [](Gateway& way) {
        way.urge(way.watched, {1, 0.3, 0});
      },
      [](Gateway& way) {
        way.urge(way.watched, {400, 0, 0}, THRONG_REQUEST_VELOCITY);
      },
      [](Gateway& way) {
        way.urge(way.watched, {20'000, 0, 0}, THRONG_OVERRIDE_VELOCITY);
      },
      [](Gateway& way) {
        way.urge(way.watched, {9000, 0, 0}, THRONG_LAUNCH_SET_HORIZONTAL);
      },
      [](Gateway& way) {
        way.urge(way.watched, {1e6, 0, 0}, THRONG_FORCE);
      },
      [](Gateway& way) {
        way.urge(way.watched, {60, 0, 0}, THRONG_WORLD_ROOT_TRANSLATION);
      },
      [](Gateway& way) {
        way.urge(way.watched, kEastward);
        way.set(THRONG_JUMP, way.watched[0], way.mode(way.watched[0]) == THRONG_MODE_WALKING ? 1.0 : 0.0);
      }};
  for_each_seed(84, [&, turn = 0U](Dice& dice) mutable {
    const auto& drive = drives[turn++ % drives.size()];
    Gateway way(ground(3000), random_setting(dice), dice.chance(0.5) ? colliding() : profile_with());
    way.tick = 1 / dice.one_of({10, 60, 240});
    way.gate(0, 3000);
    const throng_character one = way.enter_watched({{-200, 0, 0}})[0];
    way.set(THRONG_MODE, one,
            dice.one_of({THRONG_MODE_WALKING, THRONG_MODE_FLYING, THRONG_MODE_NAV_WALKING}));
    way.pass_time(2, [&] { drive(way); });
    EXPECT_THAT(way.crossings, IsEmpty());
    EXPECT_GT(way.feet(one).x, -2);
  });
}

TEST(AShutGate, HoldsThoseWhoAreShovedOrPartedFromAHeap) {
  Gateway way(ground(3000), {}, colliding());
  way.gate(0, 3000);
  Dice dice(1);
  way.enter_watched(scattered(dice, 150, {-60, -30, 0}, {-1, 30, 0}));
  throng_profile_def heavy = colliding();
  heavy.mass = 1000;
  const Party bull{way.spawn({-900, 0, kHover}, heavy)};
  way.pass_time(6, [&] { way.urge(bull, kEastward); });
  EXPECT_THAT(way.crossings, IsEmpty());
  EXPECT_GT(way.feet(bull[0]).x, -500);
}

TEST(AShutGate, HoldsThoseWhoPressIntoItsCornerWithAWall) {
  for_each_seed(60, [](Dice& dice) {
    Gateway way(ground(1000) + wall_with_doors({0}, 160), random_setting(dice));
    way.gate(0);
    const Party party = way.enter_watched({{-20, 40, 0}, {-20, 40, 0}});
    way.pass_time(kTick);
    way.set(THRONG_MODE, party[0], double{THRONG_MODE_NAV_WALKING});
    const Vec3d heading{1, dice.spread(0.01, 1), 0};
    way.pass_time(30, [&] { way.urge(party, heading); });
    EXPECT_THAT(way.crossings, IsEmpty());
  });
}

TEST(AShutGate, IsNamedAsNobodyByOneWhoLandsAgainstIt) {
  Gateway way(ground(1000) + wall({-500, 35, 0}, {500, 35, 0}));
  way.gate(0);
  const throng_character one = way.enter({-3, 0, 0});
  way.run(1);
  way.set(THRONG_LAUNCH, one, Vec3d{600, 600, -1});
  const std::vector<throng_event> landings = way.gather(THRONG_EVENT_LANDED, 1);
  ASSERT_THAT(landings, SizeIs(1));
  EXPECT_EQ(landings[0].other.generation, 0U);
  EXPECT_LT(way.feet(one).x, 0);
}

TEST(AShutGate, HoldsOneWithMoreGatesInReachThanItHasPlanes) {
  Gateway way(ground(3000));
  way.tick = 0.5;
  for (int i = 0; i < 400; ++i) way.gate({400.0 - i, -100, 0}, {400.0 - i, 100, 0}, 0);
  const throng_character one = way.enter_watched({{-200, 0, 0}})[0];
  way.press_east(5);
  EXPECT_TRUE(is_between(way.feet(one).x, 0, 1));
}

TEST(AShutGate, LeavesAloneThoseWhoPassItsEndsOrAreOnAnotherStorey) {
  const Mesh storeys =
      placed(ground(2000), 0, {0, 0, -210}) + ground(2000) + placed(ground(2000), 0, {0, 0, 210});
  const std::array<std::pair<Vec3d, Vec3d>, 6> walks{{{{-300, 102, 0}, kEastward},
                                                      {{-300, -102, 0}, kEastward},
                                                      {{-300, -195, 0}, {1, 1, 0}},
                                                      {{0, -400, 0}, {0, 1, 0}},
                                                      {{-300, 0, 210}, kEastward},
                                                      {{-300, 0, -210}, kEastward}}};
  for (const auto& [start, heading] : walks) {
    Gateway gated(storeys);
    Gateway open(storeys);
    gated.gate(0, 100);
    for (Gateway* way : {&gated, &open}) {
      way->tick = 0.1;
      way->enter_watched({start});
      way->pass_time(2, [way, onward = heading] { way->urge(way->watched, onward); });
    }
    EXPECT_TRUE(is_near(gated.position(gated.watched[0]), open.position(open.watched[0]), 0.01));
  }
}

TEST(AShutGate, HoldsOnStairsAndOnASlopeAtSpeed) {
  for (const auto& [level, speed] : {std::pair(stairs(), 600.0), std::pair(ramp(40), 20'000.0)}) {
    Gateway way(ground(3000) + level);
    way.tick = 0.1;
    const double x = speed > 600 ? 1500 : 165;
    const double z = speed > 600 ? x * tangent(40) : 120;
    way.gate({x, -500, z}, {x, 500, z}, 0);
    const throng_character one =
        way.enter_watched({{speed > 600 ? 100.0 : -100, 0, speed > 600 ? 95.0 : 0}})[0];
    way.pass_time(1);
    way.pass_time(2, [&, forward = speed] {
      way.urge(way.watched, {forward, 0, 0}, THRONG_OVERRIDE_VELOCITY);
    });
    EXPECT_TRUE(is_between(way.feet(one).x, x - 2, x)) << speed;
  }
}

TEST(AGate, ServesThoseWithGoalsHoweverLongTheyWait) {
  for_each_seed(12, [](Dice& dice) {
    const throng_profile_def def = dice.chance(0.5) ? profile_with() : pedestrian_profile();
    Gateway way(ground(1000) + wall_with_doors({0}, 160), random_setting(dice), def);
    way.tick = 1 / dice.one_of({10, 60});
    const throng_gate gate = way.gate(0, 80);
    const Party party = way.enter_ranks(4, 2, -200);
    if (dice.chance(0.5)) must(way.write(THRONG_MODE, party, for_all(double{THRONG_MODE_NAV_WALKING})));
    way.press_east(0.1);
    way.follow(party, way.route_to({way.point({700, dice.between(-600, 600), 0}, 250)}));
    way.pass_time(15);
    EXPECT_THAT(way.crossings, IsEmpty());
    must(way.set_gate_rate(gate, 0.5));
    way.pass_time(5);
    EXPECT_THAT(way.crossings, SizeIs(3));
    must(way.remove_gate(gate));
    way.pass_time(10);
    for (const throng_character member : party) EXPECT_GT(way.feet(member).x, 0);
    EXPECT_EQ(way.lost, 0);
  });
}

TEST(AGate, SharesItsRateBetweenItsSidesInOrderOfArrival) {
  Gateway way(ground(9000));
  way.gate(2);
  const Party west = way.enter_ranks(1, 10, -100);
  const Party east = way.enter_ranks(1, 10, 140);
  way.pass_time(5.2, [&] {
    way.urge(west, kEastward);
    way.urge(east, -kEastward);
  });
  EXPECT_NEAR(way.flow(), 2, 0.05);
  for (std::size_t rank = 0; rank < 10; ++rank) {
    EXPECT_EQ(way.feet(west[rank]).x > 0, rank < 5) << rank;
    EXPECT_EQ(way.feet(east[rank]).x < 0, rank < 5) << rank;
  }
}

TEST(AGate, LetsCrowdsThatCollideThroughFromBothSides) {
  Gateway way(ground(1000) + wall_with_doors({0}, 400), {}, pedestrian_profile());
  way.tick = 0.05;
  way.gate(1, 200);
  way.follow(way.enter_ranks(4, 3, -200), way.route_to({way.point({800, 0, 0}, 300)}));
  way.follow(way.enter_ranks(4, 3, 200), way.route_to({way.point({-800, 0, 0}, 300)}));
  way.pass_time(40);
  for (std::size_t i = 0; i < way.watched.size(); ++i) EXPECT_EQ(way.feet(way.watched[i]).x > 0, i < 12) << i;
  EXPECT_LT(way.largest_burst(1), 1.3);
  EXPECT_EQ(way.lost, 0);
}

TEST(ATurn, PassesOnFromThoseWhoAreBlockedIdleOrRemoved) {
  Gateway way(ground(9000) + wall({33.5, 300, 0}, {33.5, 1000, 0}));
  way.gate(2);
  const Party blocked = way.enter_watched({{-50, 500, 0}, {-50, 600, 0}, {-50, 700, 0}});
  const Party leaver{way.enter({-0.7, -500, 0})};
  way.enter({-0.7, -700, 0});
  way.enter_ranks(5, 2, -200);
  way.urge(leaver, kEastward * 0.001);
  way.pass_time(kTick);
  must(way.remove_characters(leaver));
  way.press_east(6);
  EXPECT_THAT(way.crossings, SizeIs(10));
  EXPECT_GT(way.flow(), 1.95);
  EXPECT_LE(way.largest_burst(2), 1.5);
  EXPECT_GT(way.feet(blocked[0]).x, -1.5);
}

TEST(GatesThatOverlap, PassTheSlowerRate) {
  for (const auto& [first, second] : {std::pair(1, 3), std::pair(3, 1), std::pair(1, 1)}) {
    Gateway way(ground(9000));
    way.gate(first);
    way.gate(second);
    way.enter_ranks(6, 2, -100);
    way.press_east(13);
    EXPECT_THAT(way.crossings, SizeIs(12));
    EXPECT_NEAR(way.flow(), 1, 0.03);
  }
}

TEST(GatesInARow, EachPassTheirRateAndLeaveNoChinkBetweenThem) {
  Gateway way(ground(9000));
  way.gate({0, -400, 0}, {0, 0, 0}, 1);
  way.gate({0, 0, 0}, {0, 400, 0}, 1);
  way.enter_ranks(8, 2, -100);
  way.press_east(5);
  EXPECT_THAT(way.crossings, SizeIs(10));

  way.press_east(5);
  way.crossings.clear();
  way.enter_ranks(1, 4, -100);
  way.press_east(3);
  EXPECT_THAT(way.crossings, SizeIs(3));
}

}  // namespace
}  // namespace throng::test
