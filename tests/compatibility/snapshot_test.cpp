// Snapshots that a release wrote open whole, and run on. Later ticks may differ from that release's.
#include <fstream>
#include <sstream>

#include "tests/compatibility/worlds.h"

namespace throng::test {
namespace {

using testing::Contains;
using testing::Field;

std::string stored(const std::string& name) {
  std::ifstream file(THRONG_SOURCE_DIR "/tests/compatibility/0.1.0/" + name, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + name);
  return {std::istreambuf_iterator<char>(file), {}};
}

World::Bytes bytes_of(const std::string& text) { return std::as_bytes(std::span(text)); }

std::size_t population(World& world) {
  World::Characters everyone;
  must(world.get_characters(everyone));
  return everyone.size();
}

// Each line is a handle, and then after each bar a field and its exact numbers.
void expect_fields(World& world, const std::string& name) {
  std::istringstream lines(stored(name + ".fields"));
  std::size_t listed = 0;
  for (std::string line; std::getline(lines, line); ++listed) {
    std::istringstream parts(line);
    std::string part;
    throng_character character{};
    std::getline(parts, part, '|');
    std::istringstream(part) >> character.index >> character.generation;
    while (std::getline(parts, part, '|')) {
      std::istringstream words(part);
      int field = 0;
      words >> field;
      const std::vector<double> right(std::istream_iterator<double>(words), {});
      std::vector<double> value(4);
      must(world.read(static_cast<throng_field>(field), {&character, 1}, target(value.data(), 0)));
      value.resize(right.size());
      EXPECT_EQ(value, right) << name << ": field " << field << " of character " << character.index;
    }
  }
  EXPECT_EQ(population(world), listed);
}

template <class SetUp>
void expect_whole_world(const std::string& name) {
  SetUp first;
  must(first.restore(bytes_of(stored(name + ".snapshot"))));
  expect_fields(first, name);
  World::Bytes again;
  must(first.save(again));
  SetUp second;
  must(second.restore(again));
  expect_fields(second, name);
}

TEST(TheStoredLiftWorld, OpensWholeAndSavesAgain) { expect_whole_world<LiftWorld>("world_v1"); }

TEST(TheStoredLiftWorld, RunsOn) {
  LiftWorld world;
  must(world.restore(bytes_of(stored("world_v1.snapshot"))));
  for (int tick = 31; tick <= 70; ++tick) {
    const throng_pose pose{{0, 0, 2.0 * tick}, {0, 0, 0, 1}};
    must(world.move_bodies({&world.lift, 1}, {&pose, 1}));
    world.run(1);
  }
  EXPECT_TRUE(is_near(world.position({4, 1}), {-700, 0, 160 + kHover}, 1)) << "the rider";
  EXPECT_EQ(population(world), 6U) << "one more is emitted";
  world.run(200);
  EXPECT_GT(world.position({1, 1}).x, 590) << "the leaper";
  EXPECT_TRUE(is_near(world.position({3, 1}), {1500, 900, kHover}, 100)) << "the traveller";
}

TEST(TheStoredLiftWorld, OpensWhereGatesHaveBeenAdded) {
  LiftWorld world;
  throng_gate_def def = throng_default_gate_def();
  def.to[1] = 100;
  must(world.add_gate(def));
  must(world.restore(bytes_of(stored("world_v1.snapshot"))));
  expect_fields(world, "world_v1");
}

class TheStoredSquare : public testing::Test {
 protected:
  static constexpr throng_character kLiftRider{0, 1}, kTurntableRider{1, 1}, kLeaper{2, 1}, kDasher{3, 1},
      kActor{4, 1}, kOnTheRamp{5, 1}, kRunner{6, 1}, kRagdoll{7, 1}, kSwimmer{8, 1}, kLoneWalker{10, 1},
      kLateWalker{11, 1};

  void open_world() { must(square.restore(bytes_of(stored("square.snapshot")))); }

  // Over the only character of a square whose bodies stand as they did.
  static throng_character open_character(Square& into, World::Bytes bytes) {
    into.step_to(Square::kSavedTick);
    throng_character character{};
    must(into.add_characters(into.plain, for_all(Vec3d{2500, 2500, kHover}), {&character, 1}));
    must(into.restore(character, bytes));
    return character;
  }
  throng_character open_character(const std::string& name) {
    return open_character(square, bytes_of(stored(name + ".snapshot")));
  }

  void run_until(int last_tick) {
    while (tick < last_tick) {
      square.step_to(++tick);
      for (const throng_event& event : square.events()) heard.events.push_back(event);
    }
  }

  Square square;
  int tick = Square::kSavedTick;
  Track heard;
};

TEST_F(TheStoredSquare, OpensWholeAndSavesAgain) { expect_whole_world<Square>("square"); }

TEST_F(TheStoredSquare, KeepsItsRidersOnTheirBases) {
  open_world();
  run_until(180);
  EXPECT_TRUE(is_near(square.position(kLiftRider), {-700, 0, 200 + kHover}, 1));
  EXPECT_TRUE(is_near(square.position(kTurntableRider), {0, 200, 20 + kHover}, 1));
  EXPECT_NEAR(square.number(THRONG_YAW, kTurntableRider), 90, 1);
  EXPECT_EQ(square.mode(kSwimmer), THRONG_MODE_SWIMMING);
}

TEST_F(TheStoredSquare, FinishesItsRootMotion) {
  open_world();
  run_until(91);
  EXPECT_NEAR(square.position(kActor).x, -1815, 0.5) << "5 cm were written for the next step";
  run_until(240);
  EXPECT_THAT(heard.events_of(THRONG_EVENT_MOTION_FINISHED),
              testing::ElementsAre(Field(&throng_event::id, 7), Field(&throng_event::id, 8)));
  EXPECT_TRUE(is_near(square.position(kLeaper), {1200, -500, kHover}, 5));
  // Its curve covers 375 cm in all, and its turn 40 degrees.
  EXPECT_NEAR(square.position(kDasher).x, -1625, 15);
  EXPECT_NEAR(square.number(THRONG_YAW, kDasher), 40, 1);
}

TEST_F(TheStoredSquare, GoesOnAnimating) {
  open_world();
  square.set(THRONG_RAGDOLL, kRagdoll, 0.0);
  run_until(91);
  EXPECT_EQ(square.number(THRONG_TAKE_POSE_SNAPSHOT, kRagdoll), 1);
  EXPECT_NEAR(square.number(THRONG_RIGHT_LIFT, kOnTheRamp), 6.4, 0.5);
  EXPECT_NE(square.number(THRONG_LOCOMOTION_STATE, kRunner), THRONG_STATE_NOT_MOVING);
  run_until(300);
  EXPECT_EQ(square.number(THRONG_RAGDOLL_STATE, kRagdoll), THRONG_RAGDOLL_OFF);
  EXPECT_NEAR(square.number(THRONG_STATE_TIME, kOnTheRamp), 5, 0.05);
  EXPECT_EQ(square.number(THRONG_LOCOMOTION_STATE, kRunner), THRONG_STATE_NOT_MOVING);
}

TEST_F(TheStoredSquare, EmitsToItsLimitAndItsPedestriansArrive) {
  open_world();
  run_until(150);
  EXPECT_TRUE(is_near(square.position(kLateWalker), {600, 1300, kHover}, 10)) << "it waits for 3 s";
  run_until(2400);
  constexpr std::size_t kEmittedBefore = 2;
  constexpr std::size_t kPlacedOnTheRoute = 6;
  EXPECT_EQ(heard.events_of(THRONG_EVENT_EMITTED).size(), Square::kEmitterLimit - kEmittedBefore);
  EXPECT_EQ(heard.events_of(THRONG_EVENT_REMOVED).size(), Square::kEmitterLimit + kPlacedOnTheRoute);
  EXPECT_TRUE(is_near(square.position(kLoneWalker), {1300, 1100, kHover}, 50));
}

TEST_F(TheStoredSquare, UsesItsFreeHandlesAgainButRevivesNobody) {
  open_world();
  std::array<throng_character, 2> added{};
  must(square.add_characters(square.plain, for_all(Vec3d{2500, 0, kHover}), added));
  for (const throng_character removed : {throng_character{17, 1}, {18, 1}, {19, 1}}) {
    if (removed.index > 17) {
      EXPECT_THAT(added, Contains(Field(&throng_character::index, removed.index)));
    }
    EXPECT_EQ(square.remove_characters({&removed, 1}).code(), THRONG_STALE_HANDLE);
  }
}

using AStoredCharacter = TheStoredSquare;

TEST_F(AStoredCharacter, OpensWholeAndSavesAgain) {
  for (const std::string name : {"rider", "leaper", "pedestrian"}) {
    Square first;
    const throng_character character = open_character(first, bytes_of(stored(name + ".snapshot")));
    expect_fields(first, name);
    World::Bytes again;
    must(first.save(character, again));
    Square second;
    open_character(second, again);
    expect_fields(second, name);
  }
}

TEST_F(AStoredCharacter, RidesOn) {
  const throng_character rider = open_character("rider");
  run_until(180);
  EXPECT_TRUE(is_near(square.position(rider), {0, 200, 20 + kHover}, 1));
}

TEST_F(AStoredCharacter, FinishesItsLeap) {
  const throng_character leaper = open_character("leaper");
  run_until(180);
  EXPECT_TRUE(is_near(square.position(leaper), {1200, -500, kHover}, 5));
}

TEST_F(AStoredCharacter, ReachesTheEndOfItsRoute) {
  open_character("pedestrian");
  run_until(2400);
  EXPECT_EQ(heard.events_of(THRONG_EVENT_REMOVED).size(), Square::kEmitterLimit + 1U);
}

}  // namespace
}  // namespace throng::test
