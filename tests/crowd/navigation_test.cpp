// Goals, routes, the navigation mesh and emitters.
#include <algorithm>

#include "tests/crowd/gathering.h"

namespace throng::test {
namespace {

throng_goal point(const Vec3d& at) { return {{at.x, at.y, at.z}, {at.x, at.y, at.z}, 0}; }

class Navigation : public testing::Test {
 protected:
  throng_route route_to(const std::vector<throng_goal>& goals, throng_route next = {}, bool leave = false) {
    throng_route_def def = throng_default_route_def();
    def.goals = goals.data();
    def.goal_count = goals.size();
    def.next = next;
    def.leave_on_arrival = leave;
    throng_route route{};
    must(stage.add_route(def, route));
    return route;
  }
  void follow(throng_route route) { stage.set(THRONG_ROUTE, hero, static_cast<double>(route.number)); }

  // Steps until such an event, and returns the seconds that it took, or a negative number after ten.
  double until(throng_event_kind kind) {
    for (int tick = 1; tick <= 600; ++tick) {
      stage.run(1);
      if (std::ranges::count(stage.events(), kind, &throng_event::kind) > 0) return tick * kTick;
    }
    return -1;
  }

  Stage stage{ground(1500)};
  throng_character hero = stage.spawn();
};

TEST_F(Navigation, TakesANearlyStraightLineInTheOpen) {
  for (const bool by_route : {false, true}) {
    stage.set(THRONG_POSITION, hero, Vec3d{-1300, -900, kHover});
    by_route ? follow(route_to({point({1200, 800, 0})}))
             : stage.set(THRONG_DESTINATION, hero, Vec3d{1200, 800, 0});
    EXPECT_TRUE(is_between(until(THRONG_EVENT_ARRIVED), 3000.0 / 600, 3024.0 / 600 + 0.3));
    stage.run(30);
    EXPECT_TRUE(is_near(stage.position(hero), {1200, 800, kHover}, 20));
  }
}

TEST_F(Navigation, MakesForTheGoalThatIsNearestByPath) {
  stage.add(wall({100, -1400, 0}, {100, 1400, 0}));
  follow(route_to({point({200, 0, 0}), point({-900, 0, 0})}));
  EXPECT_GT(until(THRONG_EVENT_ARRIVED), 0);
  EXPECT_LT(stage.position(hero).x, -800);
}

TEST_F(Navigation, ClimbsStairsToTheStoreyOverhead) {
  stage.add(placed(stairs(12), 0, {200, 0, 0}) + box({-300, 200, 230}, {1100, 600, 240}) +
            box({-300, -200, 230}, {100, 200, 240}));
  for (const bool by_route : {false, true}) {
    stage.set(THRONG_POSITION, hero, Vec3d{0, 0, kHover});
    by_route ? follow(route_to({point({0, 0, 240})})) : stage.set(THRONG_DESTINATION, hero, Vec3d{0, 0, 240});
    EXPECT_GT(until(THRONG_EVENT_ARRIVED), 2);
    EXPECT_NEAR(stage.position(hero).z, 240 + kHover, 0.3);
  }
}

TEST_F(Navigation, FindsTheTopOfAHillThatRisesInsideOnePolygon) {
  stage.add(placed(extruded({{-400, 0, 0}, {0, 0, 150}, {400, 0, 0}}, 1500), 0, {550, 0, 0}));
  stage.set(THRONG_DESTINATION, hero, Vec3d{550, 500, 150});
  EXPECT_GT(until(THRONG_EVENT_ARRIVED), 0);
}

TEST_F(Navigation, PassesOverGoalsThatNoFeetCanEnter) {
  stage.add(wall({300, -1500, 0}, {300, 1500, 0}) + wall({350, -1500, 0}, {350, 1500, 0}));
  const throng_goal sealed{{305, -100, -10}, {345, 100, 100}, 0};
  const throng_goal overhead{{-200, -100, 5}, {-100, 100, 100}, 0};
  const throng_goal underfoot{{-200, -100, -100}, {-100, 100, 0}, 0};
  follow(route_to({sealed, overhead, underfoot, point({325, 0, 0}), point({-900, 0, 0})}));
  EXPECT_GT(until(THRONG_EVENT_ARRIVED), 1);
  stage.set(THRONG_DESTINATION, hero, Vec3d{325, 0, 0});
  EXPECT_EQ(until(THRONG_EVENT_UNREACHABLE), kTick);
}

TEST_F(Navigation, DoesNotSnapThroughAWallToReachTheMesh) {
  stage.add(wall({40, -900, 0}, {40, 900, 0}) + wall({-40, -900, 0}, {-40, 900, 0}));
  stage.set(THRONG_MODE, hero, double{THRONG_MODE_NAV_WALKING});
  stage.run(3);
  EXPECT_EQ(stage.position(hero).x, 0);
  EXPECT_EQ(stage.mode(hero), THRONG_MODE_WALKING);
}

TEST_F(Navigation, WaitsPassesWaypointsAndLeaves) {
  const throng_goal exit{{-900, -100, -10}, {-700, 100, 100}, 0};
  follow(route_to({point({600, 0, 0})}, route_to({exit}, {}, true)));
  stage.set(THRONG_START_DELAY, hero, 2.0);
  stage.set(THRONG_WALK_SPEED, hero, 300.0);
  EXPECT_TRUE(is_between(until(THRONG_EVENT_ARRIVED), 3.9, 4.1));
  EXPECT_TRUE(is_between(until(THRONG_EVENT_REMOVED), 4.2, 4.6));
  EXPECT_TRUE(is_refused(stage.write(THRONG_YAW, {&hero, 1}, for_all(0.0)), "removed", THRONG_STALE_HANDLE));
}

TEST_F(Navigation, SaysOnceThatThereIsNoWayAndSetsOffWhenOneOpens) {
  for (const bool by_route : {false, true}) {
    const throng_body gate = stage.add(wall({100, -1500, 0}, {100, 1500, 0}));
    stage.set(THRONG_POSITION, hero, Vec3d{0, 0, kHover});
    by_route ? follow(route_to({point({500, 0, 0})})) : stage.set(THRONG_DESTINATION, hero, Vec3d{500, 0, 0});
    EXPECT_EQ(until(THRONG_EVENT_UNREACHABLE), kTick);
    EXPECT_LT(until(THRONG_EVENT_UNREACHABLE), 0);
    must(stage.remove_body(gate));
    EXPECT_TRUE(is_between(until(THRONG_EVENT_ARRIVED), 0.8, 2.5));
  }
}

TEST_F(Navigation, BakesAgainOnlyTheTilesThatAChangeTouches) {
  const auto tiles_baked = [&] {
    std::uint64_t tiles = 0;
    must(stage.bake_navigation(
        {1},
        [](void* count, std::uint64_t done, std::uint64_t /*total*/) {
          *static_cast<std::uint64_t*>(count) = done;
          return true;
        },
        &tiles));
    return tiles;
  };
  EXPECT_EQ(tiles_baked(), 16U);
  EXPECT_EQ(tiles_baked(), 0U);
  stage.add(box({400, 400, 0}, {500, 500, 200}));
  EXPECT_EQ(tiles_baked(), 1U);
}

TEST_F(Navigation, WalksOnTheMeshUpARampAndStopsAtItsEdge) {
  stage.add(placed(ramp(15, 800, 400), 0, {200, 0, 0}));
  stage.set(THRONG_MODE, hero, double{THRONG_MODE_NAV_WALKING});
  stage.steer(hero, {1, 0, 0}, 60);
  EXPECT_NEAR(stage.position(hero).x, 517, 1);
  EXPECT_NEAR(stage.position(hero).z, 317 * tangent(15), 12);
  stage.steer(hero, {1, 0, 0}, 120);
  EXPECT_EQ(stage.mode(hero), THRONG_MODE_NAV_WALKING);
  EXPECT_TRUE(is_between(stage.position(hero).x, 900, 973));
  stage.set(THRONG_MODE, hero, double{THRONG_MODE_WALKING});
  stage.run(10);
  EXPECT_EQ(stage.mode(hero), THRONG_MODE_WALKING);
}

TEST_F(Navigation, CrossesTheTopOfATowerWithManyRoomsOnEachStorey) {
  constexpr double kStorey = 250, kTop = 40 * kStorey;
  for (double floor = kStorey; floor <= kTop; floor += kStorey) {
    for (int room = -5; room < 5; ++room)
      stage.add(box({220.0 * room, -900, floor - 10}, {220.0 * room + 170, 900, floor}));
  }
  stage.set(THRONG_POSITION, hero, Vec3d{85, -700, kTop + kHover});
  stage.set(THRONG_DESTINATION, hero, Vec3d{85, 700, kTop});
  EXPECT_GT(until(THRONG_EVENT_ARRIVED), 0);
  EXPECT_NEAR(stage.position(hero).z, kTop + kHover, 0.3);
}

TEST_F(Navigation, KeepsAWalkerOnTheMeshNearTheGroundOverHills) {
  const auto height_at = [](double x, double y) { return 400 + 60 * std::sin(x / 200) * std::cos(y / 170); };
  Mesh hills = divided(ground(1400), 70);
  for (Vec3d& vertex : hills.vertices) vertex.z = height_at(vertex.x, vertex.y);
  stage.add(hills);
  double farthest = 0;
  for (const double y : {-1000.0, -530.0, 10.0, 560.0}) {
    stage.set(THRONG_POSITION, hero, Vec3d{-1300, y, height_at(-1300, y) + 5});
    stage.set(THRONG_MODE, hero, double{THRONG_MODE_NAV_WALKING});
    for (int tick = 0; tick < 250; ++tick) {
      stage.set(THRONG_MOVE_INPUT, hero, Vec3d{1, 0.2, 0});
      stage.run(1);
      const Vec3d feet = stage.position(hero);
      farthest = max(farthest, abs(feet.z - height_at(feet.x, feet.y)));
    }
    EXPECT_EQ(stage.number(THRONG_MODE, hero), THRONG_MODE_NAV_WALKING);
    EXPECT_GT(stage.position(hero).x, 1000);
  }
  // Three voxel layers of 2.5 cm, and the rise over half a cell of 17 cm.
  EXPECT_LT(farthest, kHover + 7.5 + 8.5 * 0.45);
}

TEST_F(Navigation, EmitsAtARateOnlyWhereThereIsRoom) {
  throng_emitter_def def = throng_default_emitter_def();
  must(stage.add_profile(solid(), def.profile));
  const Vec3d door{-500, 0, kHover};
  def.places = for_all(door);
  def.place_count = 1;
  def.rate = 2;
  throng_emitter emitter{};
  must(stage.add_emitter(def, emitter));
  EXPECT_EQ(until(THRONG_EVENT_EMITTED), kTick);
  const throng_character first = stage.events().back().character;
  EXPECT_LT(until(THRONG_EVENT_EMITTED), 0);
  must(stage.set_emitter_rate(emitter, 0));
  must(stage.remove_characters({&first, 1}));

  def.route = route_to({point({500, 0, 0})}, {}, true);
  def.limit = 5;
  def.walk_speed = {300, 400, 0, 0};
  must(stage.add_emitter(def, emitter));
  until(THRONG_EVENT_EMITTED);
  for (int i = 1; i < 5; ++i) EXPECT_NEAR(until(THRONG_EVENT_EMITTED), 0.5, 1.1 * kTick);
  EXPECT_TRUE(is_between(stage.number(THRONG_WALK_SPEED, stage.events().back().character), 300, 400));
  EXPECT_LT(until(THRONG_EVENT_EMITTED), 0);
}

TEST(Samples, FollowTheirDistributionAndSeed) {
  const auto sample = [](const throng_distribution& distribution, std::uint64_t seed) {
    std::vector<double> values(20000);
    must(Status::of(throng_sample, &distribution, seed, values.size(), values.data()));
    std::ranges::sort(values);
    return values;
  };
  EXPECT_NEAR(sample({10, 30, 0, 0}, 1)[5000], 15, 0.3);
  EXPECT_NEAR(sample({0, 1000, 134, 26}, 1)[16827], 134 + 26, 1);
  EXPECT_GE(sample({120, 1000, 134, 26}, 1)[0], 120);
  EXPECT_NE(sample({10, 30, 0, 0}, 1), sample({10, 30, 0, 0}, 2));
}

}  // namespace
}  // namespace throng::test
