// Paths that leave a ledge.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

constexpr Vec3d kUnderLedge{600, 0, 0};

Mesh terrace(double height) { return ground(1000) + box({-700, -300, 0}, {0, 300, height}); }

TEST(ADrop, IsTakenUpToMaxDrop) {
  for (const double height : {60, 120, 145, 600}) {
    SCOPED_TRACE(height);
    for_each_setting(4, [&](const Setting& setting) {
      Course course(terrace(height), setting, profile_with({{"max_drop", max(150.0, height + 5)}}));
      const Journey journey = course.journey({-400, 0, height}, kUnderLedge, 6);
      EXPECT_TRUE(journey.arrives());
      EXPECT_TRUE(journey.took(THRONG_TRAVEL_DROP));
    });
  }
}

TEST(ADrop, IsNotTakenBeyondMaxDropNorByDefault) {
  for (const throng_profile_def& walker : {profile_with(), profile_with({{"max_drop", 115}})}) {
    for_each_setting(4, [&](const Setting& setting) {
      Course course(terrace(120), setting, walker);
      const Journey journey = course.journey({-400, 0, 120}, kUnderLedge, 4);
      EXPECT_TRUE(journey.gives_up({THRONG_CAUSE_NO_WAY}));
      EXPECT_GT(journey.end().z, 100);
      EXPECT_GT(journey.end().x, -kRadius - kNearly);
    });
  }
}

TEST(ADrop, IsByDefaultNoHigherThanTheWalkerCanClimbBack) {
  for_each_setting(4, [&](const Setting& setting) {
    EXPECT_TRUE(Course(terrace(44.9), setting).journey({-400, 0, 44.9}, kUnderLedge, 4).arrives());
    const Journey journey = Course(terrace(46), setting).journey({-400, 0, 46}, kUnderLedge, 4);
    EXPECT_TRUE(journey.gives_up({THRONG_CAUSE_NO_WAY}));
    EXPECT_GT(journey.end().z, 26);
  });
}

TEST(ADrop, LeadsOnlyDown) {
  Course course(terrace(120), {}, profile_with({{"max_drop", 150}}));
  const FoundPath down = course.path({-400, 0, 120}, kUnderLedge);
  EXPECT_EQ(std::ranges::count(down.corners, THRONG_TRAVEL_DROP, &throng_corner::travel), 1);
  EXPECT_TRUE(is_between(down.length, 1000, kDetour * 1120));
  EXPECT_EQ(course.path(kUnderLedge, {-400, 0, 120}).cause, THRONG_CAUSE_NO_WAY);
}

TEST(ADrop, IsNotTakenThroughARailing) {
  Course course(terrace(120) + box({-4, -300, 205}, {0, 300, 210}), {}, profile_with({{"max_drop", 150}}));
  const Journey journey = course.journey({-400, 0, 120}, kUnderLedge);
  EXPECT_TRUE(journey.arrives());
  EXPECT_GT(abs(journey.crossing()), 300);
}

TEST(ADrop, ServesOnlyTheProfilesThatAllowItAmongThoseOfOneSize) {
  Course course(terrace(120));
  const throng_route route = course.route_to({course.point(kUnderLedge)});
  const throng_character timid = course.enter({-400, 0, 120});
  must(course.add_profile(profile_with({{"max_drop", 150}}), course.profile));
  const throng_character bold = course.enter({-400, 0, 120});
  course.follow({timid, bold}, route);
  EXPECT_TRUE(course.watch(bold, 5).arrives());
  EXPECT_EQ(course.cause(timid), THRONG_CAUSE_NO_WAY);
  EXPECT_GT(course.feet(timid).z, 100);
}

TEST(ADrop, CutsShortTheWayDownARamp) {
  const Mesh level = terrace(120) + extruded({{-950, 0, 0}, {-700, 0, 120}}, 300);
  EXPECT_TRUE(Course(level, {}, profile_with({{"max_drop", 150}}))
                  .journey({-400, 0, 120}, kUnderLedge)
                  .arrives_within(1000));
  const Journey round = Course(level).journey({-400, 0, 120}, kUnderLedge);
  EXPECT_TRUE(round.arrives());
  EXPECT_GT(round.walked(), 1800);
}

}  // namespace
}  // namespace throng::test
