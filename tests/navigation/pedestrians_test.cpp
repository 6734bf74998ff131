// What pedestrians do as a crowd: choose among doors, overtake, form lanes, spread out, and keep with a
// party.
#include "tests/navigation/rush.h"

namespace throng::test {
namespace {

// Pedestrians at 20 ticks a second.
struct People : Rush {
  explicit People(const Mesh& level) : Rush(level, {}, pedestrian_profile()) { tick = 0.05; }

  // The Y at which each first crosses x = 0, for as long as they have not all done so.
  std::vector<double> crossings(const Party& party, double seconds) {
    std::vector<double> ys;
    for (Party waiting = party; !waiting.empty() && time < seconds; advance()) {
      std::erase_if(waiting, [&](throng_character member) {
        if (feet(member).x > 0) ys.push_back(feet(member).y);
        return feet(member).x > 0;
      });
    }
    return ys;
  }
};

double count_between(const std::vector<double>& values, double low, double high) {
  return static_cast<double>(
      std::ranges::count_if(values, [&](double value) { return value > low && value < high; }));
}

Mesh corridor(double width) {
  return box({-3000, -width, -20}, {3000, width, 0}) + wall({-3000, -width / 2, 0}, {3000, -width / 2, 0}) +
         wall({-3000, width / 2, 0}, {3000, width / 2, 0});
}

TEST(Pedestrians, ShareEqualDoorsThoughOneIsOnEveryShortestPath) {
  People people(ground(1500) + wall_with_doors({-300, 0, 300}, 100, 20, 1500));
  const Party crowd = people.send_out(ranks(120, 4, {-200, 0, 0}, -40), people.point({1200, 0, 0}, 200));
  const std::vector<double> ys = people.crossings(crowd, 40);
  for (const double door : {-300, 0, 300})
    EXPECT_TRUE(is_between(count_between(ys, door - 50, door + 50), 20, 70)) << door;
}

TEST(Pedestrians, LeaveALongQueueForAFartherDoorButNotAShortOne) {
  for (const std::size_t count : {10U, 120U}) {
    People people(ground(1500) + wall_with_doors({0, 900}, 90, 20, 1500));
    const Party crowd =
        people.send_out(ranks(count, 10, {-200, 0, 0}, -60), people.zone({500, -1500, 0}, {700, 1500, 0}));
    const std::vector<double> ys = people.crossings(crowd, 60);
    ASSERT_EQ(ys.size(), count);
    EXPECT_TRUE(count == 10 ? is_between(count_between(ys, 800, 1000), 0, 0)
                            : is_between(count_between(ys, 800, 1000), 20, 60));
  }
}

TEST(Pedestrians, OnAFieldKeepOutOfAClosedDoorAndTakeAJump) {
  People people(box({-1000, -700, -20}, {300, 700, 0}) + box({450, -700, -20}, {1500, 700, 0}) +
                wall_with_doors({0, 500}, 120, 20, 700));
  const throng_area door = people.area({-10, -60, 0}, {10, 60, 200});
  people.link(people.link_def(THRONG_TRAVEL_JUMP, {260, 0, 0}, {500, 0, 0}));
  const Party crowd = people.send_out(ranks(12, 4, {-600, 0, 0}, -60), people.point({1200, 0, 0}, 100));
  people.pass(1);
  people.set_area(door, 1, true);
  EXPECT_EQ(count_between(people.crossings(crowd, 30), 400, 600), 12);
  EXPECT_EQ(people.wait_for(12, 60), 12U);
}

TEST(Pedestrians, LeaveTheFieldWithTheirProfile) {
  People people(ground(1500) + wall_with_doors({0}, 200));
  const Party crowd = people.send_out(ranks(16, 4, {-600, 0, 0}, -100), people.point({1200, 0, 0}, 100));
  people.pass(1);
  people.use(colliding());
  must(people.write(THRONG_PROFILE, crowd, source(&people.profile.number, 0)));
  EXPECT_EQ(people.wait_for(16, 20), 16U);
}

TEST(Pedestrians, AreNotDisturbedByABodyThatComesAndGoesBetweenSteps) {
  const auto hash_with = [](bool meddles) {
    People people(ground(1500) + wall_with_doors({0}, 200));
    people.send_out(ranks(16, 4, {-600, 0, 0}, -100), people.point({1200, 0, 0}, 100));
    for (; people.time < 3; people.advance()) {
      if (meddles) must(people.remove_body(people.build(box({600, -200, 0}, {900, 200, 100}))));
    }
    return people.hash();
  };
  EXPECT_EQ(hash_with(true), hash_with(false));
}

TEST(Pedestrians, OvertakeTheSlow) {
  People people(corridor(200));
  const Party pair = people.send_out({{-2000, 0, 0}, {-2400, 0, 0}}, people.point({2900, 0, 0}));
  people.set(THRONG_WALK_SPEED, pair[0], 50.0);
  people.pass(15);
  EXPECT_GT(people.feet(pair[1]).x, -2400 + 0.9 * 134 * 15);
}

TEST(Pedestrians, FormLanesInACounterflow) {
  People people(corridor(400));
  std::vector<Party> streams;
  for (const double side : {-1, 1})
    streams.push_back(
        people.send_out(ranks(80, 4, {side * 300, 0, 0}, side * 90),
                        people.zone({-side * 2900 - 50, -200, 0}, {-side * 2900 + 50, 200, 0})));
  people.pass(12);
  // Of those in the middle, the share whose nearest in front, on the same track, goes the same way. Mixed, it
  // is half.
  const std::array all{people.feet_of(streams[0]), people.feet_of(streams[1])};
  const auto nearest_ahead = [](const Vec3d& feet, const Points& others) {
    double least = HUGE_VAL;
    for (const Vec3d& other : others)
      least = other.x > feet.x && abs(other.y - feet.y) < 20 ? min(least, other.x - feet.x) : least;
    return least;
  };
  std::vector<double> leads;
  for (const Vec3d& feet : all[0]) {
    if (abs(feet.x) < 500)
      leads.push_back(min(nearest_ahead(feet, all[1]), 1e4) - min(nearest_ahead(feet, all[0]), 1e3));
  }
  ASSERT_GT(leads.size(), 20U);
  EXPECT_GT(count_between(leads, 0, HUGE_VAL), 0.7 * static_cast<double>(leads.size()));
  EXPECT_EQ(people.wait_for(160, 70), 160U);
}

TEST(Pedestrians, SpreadOverAnAssemblyAreaAndRest) {
  People people(ground(1500) + wall_with_doors({0}, 150, 20, 1500));
  const Party crowd = people.send_all(ranks(80, 8, {-200, 0, 0}, -60),
                                      people.route_to({people.zone({200, -500, 0}, {1200, 500, 0})}));
  ASSERT_EQ(people.wait_for(80, 60), 80U);
  people.pass(15);
  std::array<int, 4> quarters{};
  for (const throng_character member : crowd) {
    const Vec3d feet = people.feet(member);
    EXPECT_EQ(length(people.velocity(member)), 0);
    EXPECT_TRUE(is_between(feet.x, 180, 1220));
    ++quarters.at((feet.x > 700 ? 2U : 0U) + (feet.y > 0 ? 1U : 0U));
  }
  EXPECT_GE(std::ranges::min(quarters), 10);
}

// The widest that four of very different speeds are apart, on the way through one of two doors.
double spread_of_four(const throng_profile_def& def, double party) {
  Rush rush(ground(2500) + wall_with_doors({-600, 600}, 150, 20, 2500), {}, def);
  const Party four = rush.send_all(ranks(4, 4, {-2000, 0, 0}, 80),
                                   rush.route_to({rush.zone({2000, -2000, 0}, {2300, 2000, 0})}));
  for (double speed = 70; const throng_character member : four) {
    rush.set(THRONG_WALK_SPEED, member, std::exchange(speed, speed + 40));
    rush.set(THRONG_PARTY, member, party);
  }
  double widest = 0;
  for (; rush.arrivals == 0 && rush.time < 80; rush.advance()) {
    const Points all = rush.feet_of(four);
    for (const Vec3d& feet : all) widest = max(widest, length(feet - all[0]));
  }
  EXPECT_EQ(rush.wait_for(4, 60), 4U);
  return widest;
}

TEST(Parties, KeepTogetherAndTakeOneDoor) {
  for (const throng_profile_def& def : each_kind()) {
    EXPECT_LT(spread_of_four(def, 7), 14 * def.radius) << def.walk_speed;
    EXPECT_GT(spread_of_four(def, 0), 1000);
  }
}

}  // namespace
}  // namespace throng::test
