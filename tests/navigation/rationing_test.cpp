// Planning is spread over ticks, and leaves nobody out.
#include "tests/navigation/plays.h"

namespace throng::test {
namespace {

TEST(Planning, SetsOffSomeOfThousandsSoonAndTheRestLater) {
  const std::unique_ptr<Play> play = rush(one_thread());
  for (int tick = 0; tick < 30 && play->waiting() == play->cast.size(); ++tick) play->run(1);
  EXPECT_GT(play->waiting(), 0U);
  EXPECT_LT(play->waiting(), play->cast.size());
  play->tick = 0.1;
  const std::vector<throng_event> arrivals = play->gather(THRONG_EVENT_ARRIVED, 60);
  // The others' goals are in walls and pillars.
  const auto refused = std::ranges::count(play->cast, THRONG_CAUSE_NO_GROUND,
                                          [&](throng_character member) { return play->cause(member); });
  EXPECT_LT(refused, 400);
  EXPECT_EQ(arrivals.size() + static_cast<std::size_t>(refused), play->cast.size());
}

TEST(Planning, ALongWayDoesNotHoldUpAShortOne) {
  const std::unique_ptr<Play> play = long_search(one_thread());
  EXPECT_TRUE(play->journey({-5800, 1000, 0}, {-5800, 1300, 0}, 1.2).arrives());
}

TEST(Planning, FinishesALongSearchAndAWideField) {
  for (const Script script : {long_search, exodus}) {
    const std::unique_ptr<Play> play = script(one_thread());
    const Vec3d start = play->feet(play->cast[0]);
    EXPECT_THAT(play->gather(THRONG_EVENT_UNREACHABLE, 4), testing::IsEmpty());
    EXPECT_GT(length(play->feet(play->cast[0]) - start), 100);
    EXPECT_LE(play->waiting(), play->cast.size() / 20);
  }
}

TEST(Planning, KeepsACharacterMovingWhoseDestinationIsWrittenInEveryTick) {
  Course course(ground(1000) + wall_with_doors({500}, 120));
  const throng_character hero = course.enter({-600, 0, 0});
  EXPECT_TRUE(course.watch(hero, 4, [&](double time) { course.send(hero, {600, 10 * time, 0}); }).arrives());
}

TEST(Planning, LeavesANewcomerATurnAmongEndlessSearches) {
  Course course(ground(50'000), {}, profile_with({{"collide_characters", 0}}));
  for (const throng_character seeker : course.enter_all(Points(20))) course.send(seeker, {900'000, 0, 0});
  course.run(5);
  EXPECT_TRUE(course.journey({0, 500, 0}, {500, 500, 0}, 2).arrives());
}

}  // namespace
}  // namespace throng::test
