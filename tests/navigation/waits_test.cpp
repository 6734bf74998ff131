// Waits at waypoints.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

constexpr throng_distribution kWait{0.5, 6, 2, 1};

// To the origin, and from there to the east.
Status add_stop(Course& course, const throng_distribution& wait, throng_distribution_kind kind,
                throng_route& stop) {
  const std::vector goals{course.point({})};
  throng_route_def def = route_def_of(goals, course.route_to({course.point({800, 0, 0})}));
  def.wait = wait;
  def.wait_kind = kind;
  def.wait_seed = 7;
  return course.add_route(def, stop);
}

TEST(AWait, LastsEachCharactersOwnDraw) {
  for (const auto kind : {THRONG_DISTRIBUTION_NORMAL, THRONG_DISTRIBUTION_LOG_NORMAL}) {
    Course course;
    throng_route stop{};
    must(add_stop(course, kWait, kind, stop));
    std::array<double, 3> waits{};
    must(Status::of(throng_sample_as, kind, &kWait, 7U, waits.size(), waits.data()));
    for (const double wait : waits) {
      const throng_character walker = course.enter({-300, 0, 0});
      course.follow({walker}, stop);
      ASSERT_TRUE(course.watch(walker, 5).arrives());
      EXPECT_EQ(course.number(THRONG_START_DELAY, walker), wait);
      course.run(static_cast<int>(wait / kTick));
      EXPECT_LT(length(flat(course.feet(walker))), 60);
      const Journey onward = course.watch(walker, 5);
      EXPECT_TRUE(onward.arrives());
      EXPECT_LT(onward.seconds, 2);
      must(course.remove_characters({&walker, 1}));
    }
  }
}

TEST(AWait, WithNoSeedIsDrawnAnewAtEachWaypoint) {
  Course course;
  throng_route route = course.route_to({course.point({800, 0, 0})});
  for (const double x : {400, 0}) {
    const std::vector goals{course.point({x, 0, 0})};
    throng_route_def def = route_def_of(goals, route);
    def.wait = {0.5, 1, 0, 0};
    must(course.add_route(def, route));
  }
  const throng_character walker = course.enter({-300, 0, 0});
  course.follow({walker}, route);
  ASSERT_TRUE(course.watch(walker, 5).arrives());
  const double first = course.number(THRONG_START_DELAY, walker);
  ASSERT_TRUE(course.watch(walker, 5).arrives());
  const double second = course.number(THRONG_START_DELAY, walker);
  EXPECT_GE(min(first, second), 0.5);
  EXPECT_NE(first, second);
}

TEST(AWait, IsPartOfWhatASnapshotMustFit) {
  Course patient;
  Course hasty;
  throng_route stop{};
  must(add_stop(patient, kWait, THRONG_DISTRIBUTION_NORMAL, stop));
  must(add_stop(hasty, {}, THRONG_DISTRIBUTION_NORMAL, stop));
  EXPECT_TRUE(is_refused(hasty.restore(patient.snapshot()), "other routes", THRONG_BAD_SNAPSHOT));
}

TEST(AWait, IsRefusedOutsideTheRangeOfADelay) {
  Course course;
  throng_route stop{};
  EXPECT_TRUE(is_refused(add_stop(course, {-1, 2, 0, 0}, THRONG_DISTRIBUTION_NORMAL, stop), "wait.least"));
  EXPECT_TRUE(is_refused(add_stop(course, {0, 2e5, 0, 0}, THRONG_DISTRIBUTION_NORMAL, stop), "wait.most"));
  EXPECT_TRUE(is_refused(add_stop(course, {0, 2, 0, 1}, THRONG_DISTRIBUTION_LOG_NORMAL, stop), "wait.mean"));
}

}  // namespace
}  // namespace throng::test
