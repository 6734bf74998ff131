// No neighbour is lost to the number of others, to their sizes, to where they are or to the length of a tick.
#include "tests/crowd/gathering.h"
#include "tests/support/seeded.h"

namespace throng::test {
namespace {

constexpr double kDeepestOverlap = 0.1;  // cm
constexpr double kSlowTick = 1.0 / 30;

// Two must have met, or nothing was tested.
testing::AssertionResult met_but_kept_apart(double least_gap) {
  return is_between(least_gap, -kDeepestOverlap, 2);
}

throng_profile_def sized(double radius, double half_height) {
  return solid({{"radius", radius}, {"half_height", half_height}});
}

// Each is up to 2 cm off its place in the rows, and they come in no order.
std::vector<Vec3d> rows_round(const Vec3d& middle, int columns, int rows, double spacing, Dice& dice) {
  std::vector<Vec3d> places;
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      const Vec3d offset{column - (columns - 1) / 2.0, row - (rows - 1) / 2.0, 0};
      places.push_back(middle + offset * spacing + flat(dice.within(2)));
      std::swap(places.back(), places.begin()[dice.whole(0, static_cast<int>(places.size()) - 1)]);
    }
  }
  return places;
}

// A negative effort leads away.
void head_for(Gathering& crowd, const Vec3d& spot, double effort = 1) {
  const std::vector<Vec3d> all = crowd.positions();
  for (std::size_t i = 0; i < all.size(); ++i) crowd.inputs[i] = unit(flat(spot - all[i])) * effort;
}

// Closed rooms, one on another, with floors of no thickness.
Mesh tower(int storeys, double half, double height) {
  Mesh mesh = box({-half, -half, 0}, {half, half, storeys * height});
  for (int storey = 1; storey < storeys; ++storey) {
    const double z = storey * height;
    mesh.add_quad({-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z});
  }
  return mesh;
}

double least_gap_in_tower(int storeys, int abreast, double height) {
  Dice dice(1);
  Gathering crowd(tower(storeys, 45.0 * abreast, height));
  for (int storey = 0; storey < storeys; ++storey)
    crowd.join_all(rows_round({0, 0, storey * height}, abreast, abreast, 80, dice));
  head_for(crowd, {});
  return crowd.press(30, kSlowTick);
}

// 400 of radius 15 close on `middle`.
double least_gap_among_small_ones(Gathering& crowd, const Vec3d& middle = {}) {
  Dice dice(2);
  crowd.join_all(rows_round(middle, 20, 20, 36, dice), sized(15, 40));
  head_for(crowd, middle);
  return crowd.press(30, kSlowTick);
}

TEST(NobodyOverlaps, WithACrowdOnEachOfFortyStoreys) {
  EXPECT_TRUE(met_but_kept_apart(least_gap_in_tower(40, 6, 300)));
}

TEST(NobodyOverlaps, StackedInAShaft) { EXPECT_TRUE(met_but_kept_apart(least_gap_in_tower(300, 2, 185))); }

TEST(NobodyOverlaps, InACorridorAKilometreLong) {
  Dice dice(3);
  Gathering crowd(box({-50100, -160, 0}, {50100, 160, 300}));
  crowd.join_all(rows_round({}, 1350, 4, 74, dice));
  for (Vec3d& input : crowd.inputs) input = {dice.one_of({-1, 1}), dice.between(-0.3, 0.3), 0};
  EXPECT_TRUE(met_but_kept_apart(crowd.press(10, 0.05)));
}

TEST(NobodyOverlaps, WithAGiantFiveHundredMetresAway) {
  Gathering crowd(ground(60000));
  crowd.join({50000, 0, 0}, {}, sized(2000, 5000));
  EXPECT_TRUE(met_but_kept_apart(least_gap_among_small_ones(crowd)));
}

TEST(NobodyOverlaps, WithALargeProfileThatNobodyUses) {
  Gathering crowd;
  throng_profile unused{};
  must(crowd.add_profile(sized(THRONG_MAX_SIZE, THRONG_MAX_SIZE), unused));
  EXPECT_TRUE(met_but_kept_apart(least_gap_among_small_ones(crowd)));
}

TEST(NobodyOverlaps, FarFromTheOrigin) {
  for (const Vec3d& far : {Vec3d{9.9e8, -9.9e8, 0}, Vec3d{-3e7, 5e8, 9.9e8}}) {
    Gathering crowd(Mesh{});
    throng_body_def floor = throng_default_body_def();
    assign(floor.pose.position, far);
    crowd.add(ground(), floor);
    EXPECT_TRUE(met_but_kept_apart(least_gap_among_small_ones(crowd, far))) << far.z;
  }
}

// A giant of radius 300 at the origin, which is the first member, and small ones all round it.
class AGiantInACrowd : public testing::Test {
 protected:
  AGiantInACrowd() {
    Dice dice(4);
    std::vector<Vec3d> places = rows_round({}, 28, 28, 36, dice);
    std::erase_if(places, [](const Vec3d& place) { return length(place) < 320 || length(place) > 500; });
    crowd_.join({}, {}, sized(300, 600));
    crowd_.join_all(places, sized(15, 40));
    head_for(crowd_, {});
  }

  Gathering crowd_;
};

TEST_F(AGiantInACrowd, OverlapsNobodyAsTheyPressOnItAndItOnThem) {
  EXPECT_TRUE(met_but_kept_apart(crowd_.press(25, kSlowTick)));
  crowd_.inputs[0] = {1, 0.3, 0};
  EXPECT_TRUE(met_but_kept_apart(crowd_.press(15, kSlowTick)));
}

TEST_F(AGiantInACrowd, LetsThemAllWalkAway) {
  for (int tick = 0; tick < 25; ++tick) crowd_.advance(kSlowTick);
  head_for(crowd_, {}, -1);
  for (int tick = 0; tick < 75; ++tick) crowd_.advance(kSlowTick);
  const std::vector<Vec3d> all = crowd_.positions();
  EXPECT_EQ(std::ranges::count_if(all, [](const Vec3d& feet) { return length(feet) < 600; }), 1);
}

TEST_F(AGiantInACrowd, WalksAwayFromThoseBehindIt) {
  for (int tick = 0; tick < 25; ++tick) crowd_.advance(kSlowTick);
  const std::vector<Vec3d> all = crowd_.positions();
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (all[i].x > -30) crowd_.set(THRONG_POSITION, crowd_.members[i], all[i] - Vec3d{3000, 0, 0});
    crowd_.inputs[i] = {};
  }
  crowd_.inputs[0] = {1, 0, 0};
  for (int tick = 0; tick < 30; ++tick) crowd_.advance(kSlowTick);
  EXPECT_GT(crowd_.positions()[0].x, 450);
}

enum class Ground : std::uint8_t { kFlat, kHillside, kStairs };

// A pen 24 m square. Both inclines rise 2 in 3.
Mesh pen_on(Ground kind) {
  std::vector<Vec3d> outline{{-1200, 0, kind == Ground::kFlat ? 0.0 : -800.0}};
  while (kind == Ground::kStairs && outline.back().x < 1200) {
    outline.push_back(outline.back() + Vec3d{0, 0, 20});
    outline.push_back(outline.back() + Vec3d{30, 0, 0});
  }
  if (kind != Ground::kStairs) outline.push_back(-outline[0]);
  return extruded(outline, 1200) + box({-1200, -1200, -900}, {1200, 1200, 1200});
}

class InLongTicks : public testing::TestWithParam<std::tuple<Ground, double>> {};

// In each tick everyone makes for a new spot near the middle. Standing still would keep them apart too.
TEST_P(InLongTicks, NobodyOverlapsAndTheCrowdStillCoversGround) {
  constexpr int kTicks = 12;
  const auto [kind, seconds] = GetParam();
  Dice dice(5);
  Gathering crowd(pen_on(kind));
  std::vector<Vec3d> places = rows_round({}, 10, 10, 150, dice);
  for (Vec3d& place : places) place.z = kind == Ground::kFlat ? 0 : place.x * 2 / 3 + 30;
  crowd.join_all(places);
  crowd.run(10, 0.05);

  double least_gap = Gathering::kWideGap;
  double covered = 0;
  for (int tick = 0; tick < kTicks; ++tick) {
    const std::vector<Vec3d> before = crowd.positions();
    for (std::size_t i = 0; i < before.size(); ++i)
      crowd.inputs[i] = unit(flat(dice.within(900) - before[i]));
    least_gap = min(least_gap, crowd.press(1, seconds));
    const std::vector<Vec3d> after = crowd.positions();
    for (std::size_t i = 0; i < before.size(); ++i) covered += length(flat(after[i] - before[i]));
  }
  EXPECT_TRUE(met_but_kept_apart(least_gap));
  // A quarter of the gap that they began with.
  const double mean_stride = covered / static_cast<double>(kTicks * places.size());
  EXPECT_GT(mean_stride, 20);
}

std::string name_of_ground_and_tick(const testing::TestParamInfo<InLongTicks::ParamType>& info) {
  constexpr std::array kNames{"Flat", "Hillside", "Stairs"};
  const auto [kind, seconds] = info.param;
  return kNames.at(static_cast<std::size_t>(kind)) + std::to_string(std::lround(1000 * seconds)) + "ms";
}

INSTANTIATE_TEST_SUITE_P(, InLongTicks,
                         testing::Combine(testing::Values(Ground::kFlat, Ground::kHillside, Ground::kStairs),
                                          testing::Values(0.25, 1.0, 10.0)),
                         name_of_ground_and_tick);

TEST(AVeryFastCharacter, NeverPassesThroughAnother) {
  for (const double speed : {2e4, 1e5, THRONG_MAX_SPEED}) {
    for (const double seconds : {kTick, 0.25}) {
      Gathering pair(box({-10000, -500, 0}, {10000, 500, 300}));
      const throng_character fast = pair.join({-9000, 0, 0}, {1, 0, 0}, solid({{"walk_speed", speed}}));
      pair.join({}, {});
      pair.set(THRONG_VELOCITY, fast, Vec3d{speed, 0, 0});
      double foremost = -HUGE_VAL;
      for (int tick = 0; tick < 200; ++tick) {
        pair.advance(seconds);
        foremost = max(foremost, pair.position(fast).x);
      }
      EXPECT_TRUE(met_but_kept_apart(-foremost - 2 * kRadius)) << speed << " cm/s for " << seconds << " s";
    }
  }
}

TEST(OneWhoDrops, DoesNotFallIntoAnotherInALongTick) {
  for (const double seconds : {0.25, 0.5, 1.0}) {
    for (const double away : {40.0, 120.0, 200.0}) {
      Gathering pair(ground() + box({-1000, -500, 0}, {0, 500, 200}));
      pair.join({-10, 0, 200}, {0.5, 0, 0});
      pair.join({away, 0, 0}, {});
      // One that begins a tick over the other's head does come down on it.
      for (int tick = 0; tick < 6 && pair.closest_pair() > 2 * kRadius - kDeepestOverlap; ++tick)
        EXPECT_GT(pair.press(1, seconds), -kDeepestOverlap) << away << " cm away, for " << seconds << " s";
      pair.press(6, seconds);
      EXPECT_LT(pair.positions()[0].z, 200);
    }
  }
}

TEST(OneWhoCollides, WalksFreelyThroughHundredsWhoOnlyAvoid) {
  Gathering crowd;
  crowd.join({}, {1, 0, 0});
  crowd.join_all(std::vector<Vec3d>(400), profile_with({{"avoidance", 1}}));
  for (int tick = 0; tick < 30; ++tick) crowd.advance();
  EXPECT_GT(crowd.positions()[0].x, 150);
}

TEST(OneWhoIsStuck, StopsOthersAlikeAfterASnapshot) {
  Gathering pair(ground() + box({-20, -20, 0}, {20, 20, 200}));
  pair.join({}, {});
  pair.join({-100, 0, 0}, {1, 0, 0});
  for (int tick = 0; tick < 20; ++tick) {
    pair.add(box({0, 0, 50}, {1, 1, 51}));
    World::Bytes saved;
    must(pair.save(saved));
    const std::vector<std::byte> bytes(saved.begin(), saved.end());
    pair.advance();
    const std::uint64_t uninterrupted = pair.hash();
    must(pair.restore(bytes));
    pair.advance();
    ASSERT_EQ(pair.hash(), uninterrupted) << tick;
  }
  EXPECT_TRUE(met_but_kept_apart(pair.least_gap()));
}

TEST(TheHeavy, PressOnlyALittleWayIntoTheLightAtAnyTickLength) {
  for (const double seconds : {kTick, 0.25, 1.0}) {
    Gathering pair;
    pair.join({-70, 0, 0}, {1, 0, 0}, solid({{"mass", 5000}}));
    pair.join({}, {});
    EXPECT_TRUE(is_between(pair.press(8, seconds), -0.15 * kRadius - kDeepestOverlap, 2)) << seconds;
  }
}

// Heads pass 5 cm under the feet above.
TEST(Storeys, DoNotHinderEachOtherInLongTicks) {
  constexpr int kStoreys = 6;
  constexpr double kHeight = 2 * kHalfHeight + 5;
  const auto ends_of = [](const throng_profile_def& def, double seconds) {
    Gathering walkers(tower(kStoreys, 3000, kHeight));
    for (int storey = 0; storey < kStoreys; ++storey) {
      const Vec3d way{std::cos(3.0 * storey), std::sin(3.0 * storey), 0};
      walkers.join(way * -200.0 + Vec3d{0, 0, storey * kHeight}, way, def);
    }
    for (int tick = 0; tick < 2; ++tick) walkers.advance(seconds);
    return walkers.positions();
  };
  for (const double seconds : {0.25, 1.0, 10.0}) {
    const std::vector<Vec3d> free = ends_of(profile_with(), seconds);
    const std::vector<Vec3d> colliding = ends_of(solid(), seconds);
    for (std::size_t i = 0; i < free.size(); ++i) EXPECT_TRUE(is_near(colliding[i], free[i], 0.1)) << seconds;
  }
}

TEST(Storeys, DoNotPushAJumperAsideInALongTick) {
  Gathering pair(tower(2, 500, 300));
  const throng_character jumper = pair.join({}, {});
  pair.join({20, 0, 300}, {});
  pair.advance();
  pair.set(THRONG_JUMP, jumper, 1.0);
  pair.advance(0.5);
  EXPECT_GT(pair.position(jumper).z, 20);
  EXPECT_EQ(flat(pair.position(jumper)), Vec3d{});
}

// A float's steps are 64 cm apart up there.
TEST(Storeys, StayApartFarAboveTheOrigin) {
  constexpr double kHeight = 2 * kHalfHeight + 5;
  for (int shift = 0; shift < 64; shift += 8) {
    const Vec3d far{0, 0, 9.9e8 + shift};
    Gathering pair(Mesh{});
    throng_body_def floors = throng_default_body_def();
    assign(floors.pose.position, far);
    pair.add(tower(2, 500, kHeight), floors);
    pair.join_all({far, far + Vec3d{10, 0, kHeight}});
    pair.run(10);
    EXPECT_EQ(pair.positions()[0].x, 0) << shift;
  }
}

// The mean number of others that each of a sample overlaps.
double overlaps_each(const std::vector<Vec3d>& all) {
  constexpr std::size_t kSample = 25;
  double overlaps = 0;
  for (std::size_t i = 0; i < kSample; ++i) {
    const Vec3d& one = all[i * all.size() / kSample];
    for (const Vec3d& other : all) {
      const double across = (other.x - one.x) * (other.x - one.x) + (other.y - one.y) * (other.y - one.y);
      overlaps += &other != &one && across < 4 * kRadius * kRadius ? 1 : 0;
    }
  }
  return overlaps / kSample;
}

TEST(AHeap, OfTenThousandOnOneSpotKeepsThinningOut) {
  Gathering heap;
  heap.join_all(std::vector<Vec3d>(10000));
  double overlaps = overlaps_each(heap.positions());
  for (int round = 0; round < 3; ++round) {
    heap.run(15, 0.05);
    const double earlier = std::exchange(overlaps, overlaps_each(heap.positions()));
    ASSERT_LT(overlaps, earlier) << round;
  }
  EXPECT_LT(overlaps, 1000);
}

TEST(AHeap, OfThreeHundredInTheCornerOfARoomPartsFully) {
  Gathering heap(box({0, 0, 0}, {4000, 4000, 300}));
  heap.join_all(std::vector<Vec3d>(300, {kRadius + 1, kRadius + 1, 0}));
  for (int round = 0; round < 120 && heap.least_gap() < -kDeepestOverlap; ++round) heap.run(100, 0.05);
  EXPECT_GT(heap.least_gap(), -kDeepestOverlap);
  for (const Vec3d& feet : heap.positions()) ASSERT_GT(min(feet.x, feet.y), kRadius - kDeepestOverlap);
}

// The newcomer never yields in mode none, so then only the crowd's own moves can part them.
TEST(ARestingCrowd, MakesRoomForOneTeleportedIntoIt) {
  for (const throng_mode mode : {THRONG_MODE_WALKING, THRONG_MODE_NONE}) {
    Dice dice(6);
    Gathering crowd;
    crowd.join_all(rows_round({}, 8, 8, 74, dice));
    const throng_character newcomer = crowd.join({4000, 4000, 0}, {});
    crowd.set(THRONG_MODE, newcomer, static_cast<double>(mode));
    crowd.join({-4000, -4000, 0}, {0.2, 0, 0});
    for (int tick = 0; tick < 200; ++tick) crowd.advance();

    crowd.set(THRONG_POSITION, newcomer, Vec3d{10, 5, kHover});
    const double at_first = crowd.least_gap();
    ASSERT_LT(at_first, -10);
    EXPECT_GT(crowd.press(1), at_first + 1) << mode;
    for (int tick = 0; tick < 400; ++tick) crowd.advance();
    EXPECT_GT(crowd.least_gap(), -kDeepestOverlap) << mode;
  }
}

TEST(ARestingCrowd, StopsOneTeleportedBesideItWhoRunsAtIt) {
  Dice dice(7);
  Gathering crowd;
  crowd.join_all(rows_round({}, 8, 8, 74, dice));
  const throng_character runner = crowd.join({-4500, 4000, 0}, {1, 0, 0});
  for (int tick = 0; tick < 200; ++tick) crowd.advance();
  crowd.set(THRONG_POSITION, runner, Vec3d{-332, 37, kHover});
  EXPECT_TRUE(met_but_kept_apart(crowd.press(30)));
}

// Some avoid, some are heavier and some start on one spot, since each of those has ties to settle.
TEST(ACrowd, EndsTheSameWhicheverHandlesItIsGiven) {
  const auto ends_after_removing = [](bool scrambles) {
    Dice dice(8);
    Gathering crowd(tower(1, 700, 300));
    const std::vector<Vec3d> places = rows_round({}, 12, 12, 90, dice);
    std::vector<throng_character> gone;
    for (int i = 0; i < 200; ++i)
      gone.insert(gone.begin() + (scrambles ? dice.whole(0, i) : 0), crowd.spawn());
    for (const throng_character& character : gone) must(crowd.remove_characters({&character, 1}));

    crowd.join_all({places.begin(), places.begin() + 60});
    crowd.join_all({places.begin() + 60, places.begin() + 120}, solid({{"avoidance", 1}}));
    crowd.join_all({places.begin() + 120, places.end()}, solid({{"mass", 300}}));
    crowd.join_all(std::vector<Vec3d>(6, {620, 620, 0}));
    EXPECT_EQ(std::ranges::is_sorted(crowd.members, {}, &throng_character::index), !scrambles);
    head_for(crowd, {500, 0, 0});
    for (int tick = 0; tick < 90; ++tick) crowd.advance(kSlowTick);
    return crowd.positions();
  };
  const std::vector<Vec3d> in_order = ends_after_removing(false);
  const std::vector<Vec3d> scrambled = ends_after_removing(true);
  double farthest = 0;
  for (std::size_t i = 0; i < in_order.size(); ++i)
    farthest = max(farthest, length(in_order[i] - scrambled[i]));
  EXPECT_EQ(farthest, 0);
}

}  // namespace
}  // namespace throng::test
