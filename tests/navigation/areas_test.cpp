// Areas that cost more, and doors.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

constexpr Vec3d kWest{-700, 0, 0}, kEast{700, 0, 0};

throng_area add_mud(Course& course, float cost, bool closed = false) {
  return course.area({-200, -400, -10}, {200, 400, 100}, cost, closed);
}

throng_area add_door(Course& course, double y, bool closed) {
  return course.area({-10, y - 60, 0}, {10, y + 60, 200}, 1, closed);
}

double way_round_mud() { return taut_length(kWest, {{-200, 400, 0}, {200, 400, 0}}, kEast); }

// The way round is 330 cm longer, and the way through has 468 cm inside.
TEST(AnArea, IsCrossedWhileThatIsCheaperThanGoingRound) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(1000), setting);
    const throng_area mud = add_mud(course, 1.3F);
    EXPECT_TRUE(course.journey(kWest, kEast).arrives_within(1400));
    EXPECT_NEAR(course.path(kWest, kEast).length, 1400, 20) << "a length is not weighed";
    for (const float cost : {2.5F, static_cast<float>(THRONG_MAX_AREA_COST)}) {
      course.set_area(mud, cost, false);
      const Journey journey = course.journey(kWest, kEast);
      EXPECT_TRUE(journey.arrives_within(way_round_mud()));
      EXPECT_GT(abs(journey.crossing()), 400);
    }
    must(Status::of(throng_remove_area, course.get(), mud));
    EXPECT_TRUE(course.journey(kWest, kEast).arrives_within(1400));
  });
}

TEST(AnArea, ThatIsDearIsStillEnteredForAGoalInside) {
  Course course;
  add_mud(course, THRONG_MAX_AREA_COST);
  EXPECT_TRUE(course.journey(kWest, {0, 0, 0}).arrives_within(700));
}

TEST(AnArea, ThatIsNewerWinsWhereTwoOverlap) {
  for (const bool is_road_newer : {false, true}) {
    Course course;
    if (is_road_newer) add_mud(course, 50);
    course.area({-300, -100, -10}, {300, 100, 100});
    if (!is_road_newer) add_mud(course, 50);
    EXPECT_EQ(course.path(kWest, kEast).length < 1450, is_road_newer);
  }
}

TEST(AnArea, HoldsOnlyWhereACapsuleWouldTouchIt) {
  for (const double bottom : {2 * kHalfHeight - 20, 2 * kHalfHeight + 20}) {
    Course course;
    course.area({-200, -1100, bottom}, {200, 1100, 400}, 1, true);
    EXPECT_EQ(course.can_reach(kWest, kEast), bottom > 2 * kHalfHeight);
  }
  for (const double gap : {60, 80}) {
    Course course;
    course.area({-200, -1100, 0}, {200, -gap / 2, 200}, 1, true);
    course.area({-200, gap / 2, 0}, {200, 1100, 200}, 1, true);
    EXPECT_EQ(course.can_reach(kWest, kEast), gap > 2 * kRadius) << gap;
  }
}

TEST(AClosedArea, IsLeftButNotEntered) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(ground(1000), setting);
    add_mud(course, 1, true);
    EXPECT_TRUE(course.journey({0, 0, 0}, kEast).arrives());
    const Journey inward = course.journey(kWest, {-100, 0, 0}, 4);
    EXPECT_TRUE(inward.gives_up({THRONG_CAUSE_NO_WAY}));
    EXPECT_NEAR(inward.end().x, -200 - kRadius, kNearly);
  });
}

TEST(AClosedArea, StopsNobodyWhoIsDrivenIn) {
  Course course;
  add_mud(course, 1, true);
  const throng_character hero = course.enter(kWest);
  course.steer(hero, {1, 0, 0}, 120);
  EXPECT_GT(course.feet(hero).x, 300);
}

TEST(ADoor, ThatClosesAheadSendsOneOrManyToAnother) {
  for (const std::size_t count : {1U, 200U}) {
    for_each_seed(3, [&](Dice& dice) {
      Course course(ground(1000) + wall_with_doors({0, 700}, 120), random_setting(dice));
      const throng_area door = add_door(course, 0, false);
      const Party party = course.enter_all(scattered(dice, count, {-950, -200, 0}, {-850, 200, 0}));
      course.follow(party, course.route_to({course.point(kEast)}));
      course.run(20);
      course.set_area(door, 1, true);
      const Journey journey = course.watch(party.back(), 8);
      EXPECT_TRUE(journey.arrives());
      EXPECT_NEAR(journey.crossing(), 700, 60);
    });
  }
}

TEST(ADoor, IsWaitedAtUntilItOpens) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(ground(1000) + wall_with_doors({0}, 120), setting);
    const throng_area door = add_door(course, 0, true);
    const throng_character hero = course.enter(kWest);
    course.send(hero, kEast);
    const Journey journey = course.watch(hero, 4);
    EXPECT_TRUE(journey.gives_up({THRONG_CAUSE_NO_WAY}));
    EXPECT_NEAR(journey.end().x, -10 - kRadius, kNearly);
    course.set_area(door, 1, false);
    EXPECT_TRUE(course.watch(hero, 3).arrives());
  });
}

TEST(ADoor, OpensAndClosesWithNoBake) {
  Course course(ground(1000) + wall_with_doors({0}, 120));
  const throng_area door = add_door(course, 0, false);
  EXPECT_GT(course.bake(), 0U);
  for (const bool closed : {true, false, true}) {
    course.set_area(door, 2, closed);
    EXPECT_EQ(course.bake(), 0U);
    EXPECT_EQ(course.can_reach(kWest, kEast), !closed);
  }
}

TEST(ADoor, IsAsASnapshotLeftIt) {
  Course course(ground(1000) + wall_with_doors({0}, 120));
  const throng_area door = add_door(course, 0, true);
  const std::vector<std::byte> closed = course.snapshot();
  course.set_area(door, 1, false);
  EXPECT_TRUE(course.can_reach(kWest, kEast));
  must(course.restore(closed));
  EXPECT_FALSE(course.can_reach(kWest, kEast));
}

TEST(ADoor, BelongsToOneOfTheWorldsThatShareALevel) {
  Course course(ground(1000) + wall_with_doors({0}, 120));
  throng_world_def def = one_thread();
  def.share_level_with = course.get();
  Course other(Mesh{}, {}, profile_with(), def);
  add_door(course, 0, true);
  EXPECT_FALSE(course.can_reach(kWest, kEast));
  EXPECT_TRUE(other.can_reach(kWest, kEast));
  EXPECT_FALSE(course.can_reach(kWest, kEast));
}

}  // namespace
}  // namespace throng::test
