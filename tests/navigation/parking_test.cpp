// Moving bodies are in the way of paths while they stand still or creep.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

constexpr Vec3d kBeforeCrate{-700, 0, 0}, kBehindCrate{500, 0, 0};
constexpr int kParkingTicks = 40;

Mesh wide_crate() { return box({-100, -300, 0}, {100, 300, 250}); }

double way_round_crate() { return taut_length(kBeforeCrate, {{-100, 300, 0}, {100, 300, 0}}, kBehindCrate); }

TEST(AMovingBody, ThatStandsStillIsGoneRound) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(1000), setting);
    course.build_moving(wide_crate());
    course.run(kParkingTicks);
    EXPECT_TRUE(course.journey(kBeforeCrate, kBehindCrate).arrives_within(way_round_crate()));
  });
}

TEST(AMovingBody, ThatCreepsIsGoneRound) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(1000), setting);
    const throng_body crate = course.build_moving(wide_crate());
    const throng_character hero = course.enter({-400, 0, 0});
    course.send(hero, kBehindCrate);
    EXPECT_TRUE(course.watch(hero, 5, [&](double time) { course.move(crate, {0, time, 0}); }).arrives());
  });
}

TEST(AMovingBody, BlocksPathsSoonAfterItStopsAndNoLongerOnceItHasLeft) {
  Course course;
  const throng_body crate = course.build_moving(wide_crate());
  const auto drive = [&](double from, double to) {
    for (int tick = 1; tick <= 60; ++tick) {
      course.move(crate, {0, from + (to - from) * tick / 60, 0});
      course.run(1);
    }
  };
  course.place(crate, {0, -600, 0});
  course.run(kParkingTicks);
  drive(-600, 0);
  course.run(kParkingTicks);
  EXPECT_TRUE(is_between(course.path(kBeforeCrate, kBehindCrate).length / way_round_crate(), 0.99, kDetour));
  drive(0, 600);
  EXPECT_NEAR(course.path(kBeforeCrate, kBehindCrate).length, 1200, 1);
}

TEST(AMovingBody, ThatParksInTheOnlyDoorClosesItUntilItLeaves) {
  for_each_setting(4, [](const Setting& setting) {
    Course course(ground(800) + wall_with_doors({0}, 150), setting);
    const throng_body gate = course.build_moving(box({-40, -100, 0}, {-20, 100, 250}));
    course.run(kParkingTicks);
    const throng_character hero = course.enter(kBeforeCrate);
    course.send(hero, kBehindCrate);
    EXPECT_TRUE(course.watch(hero, 4).gives_up({THRONG_CAUSE_NO_WAY}));
    const auto lift = [&](double time) { course.move(gate, {0, 0, min(300 * time, 300.0)}); };
    EXPECT_TRUE(course.watch(hero, 5, lift).arrives());
  });
}

TEST(AMovingBody, ThatParksAcrossAGapIsABridge) {
  Course course(box({-900, -300, -20}, {-200, 300, 0}) + box({200, -300, -20}, {900, 300, 0}));
  course.build_moving(box({-200, -100, -20}, {200, 100, 0}));
  course.run(kParkingTicks);
  EXPECT_TRUE(course.journey(kBeforeCrate, kBehindCrate).arrives_within(1200));
}

// It never stands still, and never uncovers the door at y = 0.
Journey meet_a_shutter(const std::vector<double>& doors, bool by_route) {
  Course course(ground(1000) + wall_with_doors(doors, 120), {.by_route = by_route});
  const throng_body shutter = course.build_moving(box({12, -250, 0}, {30, 250, 250}));
  const throng_character hero = course.enter(kBeforeCrate);
  const auto slide = [&](double time) {
    course.move(shutter, {0, 200 * abs(std::fmod(time + 1.5, 2.0) - 1) - 100, 0});
  };
  course.watch(hero, 2, slide);
  course.send(hero, kBehindCrate);
  return course.watch(hero, 15, slide);
}

TEST(AMovingBody, ThatKeepsBarringADoorSendsACharacterToAnother) {
  for (const bool by_route : {false, true}) EXPECT_TRUE(meet_a_shutter({0, 800}, by_route).arrives());
}

TEST(AMovingBody, ThatKeepsBarringTheOnlyDoorIsReportedOnce) {
  for (const bool by_route : {false, true})
    EXPECT_TRUE(meet_a_shutter({0}, by_route).gives_up({THRONG_CAUSE_BLOCKED}));
}

}  // namespace
}  // namespace throng::test
