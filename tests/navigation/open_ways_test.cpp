// Where the movement rules can walk, a goal leads too.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

TEST(OpenWays, StairsLeadUpAndDownWhicheverWayTheyFace) {
  for (const double yaw : {0, 90, 180, 270}) {
    for (const double shift : {0, 5, 10}) {
      SCOPED_TRACE(testing::Message() << "yaw " << yaw << ", shift " << shift);
      Course course(ground(1000) + stairs(), {yaw, {shift, shift, 0}}, pedestrian_profile());
      EXPECT_TRUE(course.journey({-200, 0, 0}, {500, 0, 200}, 15).arrives_within(700));
      EXPECT_TRUE(course.journey({700, 100, 200}, {-200, 100, 0}, 15).arrives_within(900));
    }
  }
}

TEST(OpenWays, StairsOfAnyRiserUpToTheStepHeightLeadUp) {
  for_each_seed(24, [](Dice& dice) {
    const double radius = dice.one_of({15, 20, 34, 42}), step = dice.one_of({20, 30, 45});
    const double rise = step * dice.one_of({0.4, 0.7, 0.98}), tread = dice.between(max(25.0, rise), 60);
    SCOPED_TRACE(testing::Message() << "radius " << radius << ", step " << step << ", " << rise << " by "
                                    << tread);
    Course course(ground(1000) + stairs(8, rise, tread), random_setting(dice),
                  profile_with({{"radius", radius}, {"step_height", step}}));
    EXPECT_TRUE(course.journey({-200, 0, 0}, {700, 0, 8 * rise}).arrives_within(900));
  });
}

TEST(OpenWays, StairsLeadToTheStoreyOverhead) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(1200) + placed(stairs(12), 0, {200, 0, 0}) +
                      box({-300, 200, 230}, {1100, 600, 240}) + box({-300, -200, 230}, {100, 200, 240}),
                  setting);
    const Journey journey = course.journey({0, 0, 0}, {0, 0, 240});
    EXPECT_TRUE(journey.arrives());
    EXPECT_NEAR(journey.end().z, 240 + kHover, 0.3);
  });
}

void expect_to_pass_doors(const throng_profile_def& walker, std::initializer_list<double> widths) {
  for (const double width : widths) {
    for_each_seed(8, [&](Dice& dice) {
      const double middle = dice.between(-20, 20), depth = dice.one_of({2, 20, 150});
      SCOPED_TRACE(testing::Message() << "width " << width << ", depth " << depth);
      Course course(ground(600) + wall_with_doors({middle}, width, depth), random_setting(dice), walker);
      EXPECT_TRUE(course.journey({-400, 200, 0}, {400, 0, 0}, 12).arrives());
    });
  }
}

TEST(OpenWays, ADoorTwoCentimetresWiderThanTheCapsuleLetsItThrough) {
  expect_to_pass_doors(profile_with(), {70});
  expect_to_pass_doors(profile_with({{"radius", 15}}), {32});
  expect_to_pass_doors(profile_with({{"radius", 60}}), {122});
}

TEST(OpenWays, OrdinaryDoorsLetACharacterThrough) { expect_to_pass_doors(profile_with(), {76, 85, 100}); }

TEST(OpenWays, GatesLetAPedestrianThrough) { expect_to_pass_doors(pedestrian_profile(), {48, 55}); }

TEST(OpenWays, ALintelJustOverTheHeadLetsACharacterUnder) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(ground(600) + box({-50, -700, 2 * kHalfHeight + 5}, {50, 700, 400}), setting);
    EXPECT_TRUE(course.journey({-400, 0, 0}, {400, 0, 0}).arrives_within(800));
  });
}

TEST(OpenWays, ABlockJustUnderTheStepHeightIsCrossed) {
  for_each_setting(8, [](const Setting& setting) {
    Course course(ground(800) + box({0, -400, 0}, {200, 400, 44}), setting);
    const Journey journey = course.journey({-300, 0, 0}, {500, 0, 0});
    EXPECT_TRUE(journey.arrives_within(800));
    EXPECT_GT(journey.highest(), 44);
  });
}

TEST(OpenWays, AWalkableSlopeIsClimbedHoweverLowTheStepHeight) {
  for (const auto& [step, degrees] : {std::pair{0.0, 4.76}, {0, 30}, {10, 35}, {5, 44}, {45, 44}}) {
    SCOPED_TRACE(testing::Message() << "step " << step << ", " << degrees << " degrees");
    const double top = 600 * tangent(degrees);
    const Mesh level = extruded({{-600, 0, 0}, {0, 0, 0}, {600, 0, top}, {1200, 0, top}}, 300);
    const throng_profile_def walker = profile_with({{"step_height", step}});
    for_each_setting(4, [&](const Setting& setting) {
      Course course(level, setting, walker);
      EXPECT_TRUE(course.journey({-300, 0, 0}, {900, 0, top}).arrives_within(1200));
    });
  }
}

TEST(OpenWays, APlankNarrowerThanTheCapsuleIsABridge) {
  for_each_setting(6, [](const Setting& setting) {
    Course course(box({-600, -300, -20}, {-200, 300, 0}) + box({-200, -20, -5}, {200, 20, 0}) +
                      box({200, -300, -20}, {600, 300, 0}),
                  setting);
    EXPECT_TRUE(course.journey({-400, 200, 0}, {400, -200, 0}).arrives());
  });
}

TEST(OpenWays, TheTopOfAHillIsFound) {
  Course course(ground(1500) +
                placed(extruded({{-400, 0, 0}, {0, 0, 150}, {400, 0, 0}}, 1500), 0, {550, 0, 0}));
  EXPECT_TRUE(course.journey({0, 0, 0}, {550, 500, 150}).arrives_within(std::hypot(550, 500)));
}

TEST(OpenWays, ABodyOnAnIgnoredLayerIsNoObstacle) {
  Course course(ground(600), {}, profile_with({{"ignored_layers", 1 << 3}}));
  throng_body_def def = throng_default_body_def();
  def.layer = 3;
  course.build(wall_with_doors({}, 0), def);
  EXPECT_TRUE(course.journey({-400, 0, 0}, {400, 0, 0}).arrives_within(800));
}

TEST(OpenWays, AGapOpensToOneThatIsGivenASlimmerProfile) {
  Course course(ground(1000) + wall_with_doors({0}, 60));
  const throng_character hero = course.enter({-400, 0, 0});
  course.send(hero, {400, 0, 0});
  EXPECT_TRUE(course.watch(hero, 3).gives_up({THRONG_CAUSE_NO_WAY}));
  throng_profile slim{};
  must(course.add_profile(profile_with({{"radius", 20}}), slim));
  course.set(THRONG_PROFILE, hero, static_cast<double>(slim.number));
  EXPECT_TRUE(course.watch(hero, 3).arrives());
}

TEST(OpenWays, APoolWithSlopingBanksIsSwumAcross) {
  const auto strip = [](double x0, double z0, double x1, double z1) {
    return quad({x0, -300, z0}, {x1, -300, z1}, {x1, 300, z1}, {x0, 300, z0});
  };
  Course course(strip(-1500, 0, -900, 0) + strip(-900, 0, -300, -300) + strip(-300, -300, 300, -300) +
                strip(300, -300, 900, 0) + strip(900, 0, 1500, 0));
  throng_volume_def water = throng_default_volume_def();
  assign(water.corner, Vec3d{-900, -300, -400});
  assign(water.opposite, Vec3d{900, 300, 0});
  water.water = true;
  must(Status::of(throng_add_volume, course.get(), &water, nullptr));
  const Journey journey = course.journey({-1200, 0, 0}, {1200, 0, 0}, 20);
  EXPECT_TRUE(journey.arrives());
  EXPECT_GT(std::ranges::min(journey.track, {}, &Vec3d::z).z, -290);
}

TEST(OpenWays, TheTopOfAThinWallAndATroughOfSteepFacesAreWalked) {
  const Mesh ends = box({-900, -300, -20}, {-400, 300, 0}) + box({400, -300, -20}, {900, 300, 0});
  const Mesh fence = quad({-400, 0, -300}, {400, 0, -300}, {400, 0, 0}, {-400, 0, 0});
  const auto bank = [](double side) {
    return quad({-400, 0, -30}, {400, 0, -30}, {400, side, 270}, {-400, side, 270});
  };
  for (const Mesh& way : {fence, bank(200) + bank(-200)}) {
    for_each_setting(3, [&](const Setting& setting) {
      EXPECT_TRUE(Course(ends + way, setting).journey({-700, 100, 0}, {700, -100, 0}).arrives());
    });
  }
}

}  // namespace
}  // namespace throng::test
