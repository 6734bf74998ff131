// Past a limit, the refusal comes before anything is read or allocated. Within them all, no small input is
// dear.
#include <sys/resource.h>

#include <cmath>

#include "tests/support/sanitizers.h"
#include "tests/support/stage.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

// Without a sanitizer, each test has 4 GB of address space.
class Limits : public testing::Test {
 protected:
  Limits() {
    getrlimit(RLIMIT_AS, &before_);
    const rlimit cap{std::min<rlim_t>(before_.rlim_cur, 4'000'000'000), before_.rlim_max};
    if (THRONG_IS_SANITIZED == 0) setrlimit(RLIMIT_AS, &cap);
  }
  ~Limits() override { setrlimit(RLIMIT_AS, &before_); }

  // To read this is to crash.
  template <class T>
  static T* unreadable() {
    return reinterpret_cast<T*>(alignof(T));  // NOLINT(performance-no-int-to-ptr)
  }
  static throng_source no_numbers() { return source(unreadable<double>(), 24); }

  throng_body add_vast_floor() { return stage.add(ground(4e5)); }

  Stage stage;
  throng_character hero = stage.spawn();
  throng_world* world = stage.get();

 private:
  rlimit before_{};
};

TEST_F(Limits, OnTheCountOfAnyArrayComeBeforeItIsRead) {
  constexpr std::size_t kCount = THRONG_MAX_COUNT + 1;
  const auto* some = unreadable<throng_character>();
  auto* moves = unreadable<throng_saved_move>();
  const throng_target nowhere = target(unreadable<double>(), 24);
  const throng_motion_def motion = throng_default_motion_def();
  const throng_distribution even{};
  const std::array refusals{
      Status::of(throng_convert, THRONG_QUANTITY_VECTOR, no_numbers(), nowhere, kCount),
      Status::of(throng_step_some, world, kTick, some, kCount),
      Status::of(throng_move_bodies, world, unreadable<throng_body>(), unreadable<throng_pose>(), kCount),
      Status::of(throng_sweep, world, unreadable<throng_query>(), kCount, unreadable<throng_hit>()),
      Status::of(throng_remove_characters, world, some, kCount),
      Status::of(throng_read, world, THRONG_POSITION, some, kCount, nowhere),
      Status::of(throng_write, world, THRONG_POSITION, some, kCount, no_numbers()),
      Status::of(throng_knock_back, world, some, kCount, no_numbers(), 1.0),
      Status::of(throng_move_characters, world, some, kCount, no_numbers(), true, nullptr),
      Status::of(throng_solve_legs, world, unreadable<throng_leg>(), kCount, unreadable<throng_leg_pose>()),
      Status::of(throng_start_motion, world, some, kCount, &motion),
      Status::of(throng_stop_motion, world, some, kCount, 0U),
      Status::of(throng_retarget_motion, world, some, kCount, 0U, no_numbers()),
      Status::of(throng_sample, &even, 0U, kCount, unreadable<double>()),
      Status::of(throng_apply_moves, world, some, kCount, moves),
      Status::of(throng_record_moves, world, some, kCount, moves),
      Status::of(throng_check_moves, world, some, kCount, moves, unreadable<bool>()),
      Status::of(throng_correct, world, hero, unreadable<char>(), 1U, moves, kCount)};
  for (const Status& refusal : refusals) {
    EXPECT_TRUE(is_refused(refusal, "the count of "));
    EXPECT_TRUE(is_refused(refusal, " is 1000000001, but must be from 0 to 1000000000"));
  }
}

TEST_F(Limits, OnCharactersThreadsGoalsAndPlacesComeBeforeAnyIsRead) {
  EXPECT_TRUE(is_refused(Status::of(throng_add_characters, world, throng_profile{1}, no_numbers(),
                                    std::size_t{THRONG_MAX_CHARACTERS}, unreadable<throng_character>()),
                         "count is 100000000, but must be from 0 to 99999999"));
  throng_world_def threads = one_thread();
  threads.threads = THRONG_MAX_THREADS + 1;
  EXPECT_TRUE(is_refused(World().create(threads), "threads is 1025, but must be from 0 to 1024"));

  throng_route_def way = throng_default_route_def();
  way.goals = unreadable<throng_goal>();
  way.goal_count = THRONG_MAX_GOALS + 1;
  throng_route route{};
  EXPECT_TRUE(is_refused(stage.add_route(way, route), "goal_count is 10001, but must be from 1 to 10000"));

  throng_emitter_def doors = throng_default_emitter_def();
  doors.profile = {1};
  doors.places = no_numbers();
  doors.place_count = THRONG_MAX_CHARACTERS + 1;
  throng_emitter emitter{};
  EXPECT_TRUE(is_refused(stage.add_emitter(doors, emitter),
                         "place_count is 100000001, but must be from 1 to 100000000"));

  throng_motion_def motion = throng_default_motion_def();
  motion.curve = unreadable<throng_curve_key>();
  motion.curve_keys = THRONG_MAX_CURVE_KEYS + 1;
  EXPECT_TRUE(
      is_refused(stage.start_motion({&hero, 1}, motion), "curve_keys is 17, but must be from 0 to 16"));
}

TEST_F(Limits, OnTrianglesComeBeforeAnyIsRead) {
  throng_shape shape{};
  throng_mesh_def mesh = throng_default_mesh_def();
  mesh.vertices = no_numbers();
  mesh.vertex_count = 3;
  mesh.triangle_count = THRONG_MAX_TRIANGLES + 1;
  EXPECT_TRUE(is_refused(stage.add_mesh(mesh, shape),
                         "triangle_count is 100000001, but must be from 1 to 100000000"));
  mesh.triangle_count = 1;
  mesh.vertex_count = 3 * THRONG_MAX_TRIANGLES + 1;
  EXPECT_TRUE(
      is_refused(stage.add_mesh(mesh, shape), "vertex_count is 300000001, but must be from 3 to 300000000"));
  throng_heightfield_def terrain = throng_default_heightfield_def();
  terrain.heights = no_numbers();
  terrain.columns = terrain.rows = 65536;
  EXPECT_TRUE(is_refused(stage.add_heightfield(terrain, shape),
                         "columns * rows is 4294967296, but must be from 4 to 50000000"));
}

TEST_F(Limits, OnSizesAreNamedEvenByTheLeastExcess) {
  const auto over = [](double limit) { return std::nextafter(limit, HUGE_VAL); };
  EXPECT_TRUE(is_refused(stage.step(over(THRONG_MAX_STEP)),
                         "seconds is 10.000000000000002, but must be from 0 to 10"));
  const std::array<std::tuple<throng_field, double, const char*>, 7> limits{
      {{THRONG_POSITION, THRONG_MAX_COORDINATE, "to 1000000000"},
       {THRONG_VELOCITY, THRONG_MAX_SPEED, "to 1000000"},
       {THRONG_YAW, THRONG_MAX_ANGLE, "to 1000000000"},
       {THRONG_MOVE_INPUT, THRONG_MAX_INPUT, "to 1000000"},
       {THRONG_FORCE, THRONG_MAX_FORCE, "to 1e+15"},
       {THRONG_ROOT_TRANSLATION, THRONG_MAX_SWEEP, "to 1000000"},
       {THRONG_START_DELAY, THRONG_MAX_DELAY, "to 100000"}}};
  for (const auto& [field, limit, words] : limits) {
    const Status status = stage.write(field, {&hero, 1}, for_all(Vec3d{over(limit), 0, 0}));
    EXPECT_TRUE(is_refused(status, "values[0] is "));
    EXPECT_THAT(status.reason(), testing::EndsWith(words));
    stage.set(field, hero, Vec3d{limit, 0, 0});
  }
}

TEST_F(Limits, AdmitTheShortestDurationAsAFloat) {
  throng_motion_def motion = throng_default_motion_def();
  motion.kind = THRONG_MOTION_MOVE_TO;
  motion.duration = static_cast<float>(THRONG_MIN_DURATION);
  EXPECT_TRUE(stage.start_motion({&hero, 1}, motion));
}

TEST_F(Limits, CoverTrianglesThatWouldBeSplitWithoutEnd) {
  throng_shape shape{};
  const char* words = "would be split into over 10000000 pieces";
  EXPECT_TRUE(is_refused(stage.add_mesh(tools::mesh_def_of(divided(ground(1e8), 30)), shape), words));
  throng_body_def def = throng_default_body_def();
  must(stage.add_mesh(tools::mesh_def_of(divided(ground(500), 30)), def.shape));
  def.scale[0] = def.scale[1] = THRONG_MAX_SCALE;
  EXPECT_TRUE(is_refused(stage.add_body(def), words));
}

TEST_F(Limits, CoverTheFarEndOfABodyThatTurns) {
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  const throng_body arm = stage.add(box({1e8, 0, 0}, {1e8 + 100, 100, 100}), def);
  const throng_pose turned{{}, {0, 0, 0.1, std::sqrt(0.99)}};
  const Status status = stage.move_bodies({&arm, 1}, {&turned, 1});
  EXPECT_TRUE(is_refused(status, "bodies[0]'s farthest travel is 2"));
  EXPECT_THAT(status.reason(), testing::EndsWith("to 1000000"));
}

TEST_F(Limits, RefuseToBakeAVastLevelWholeButLetCharactersFindTheirWayInIt) {
  add_vast_floor();
  throng_profile slim{};
  must(stage.add_profile(profile_with({{"radius", 10}}), slim));
  stage.set(THRONG_PROFILE, hero, static_cast<double>(slim.number));
  EXPECT_TRUE(is_refused(stage.bake_navigation(slim), "over 1048576 tiles"));
  stage.set(THRONG_DESTINATION, hero, Vec3d{-500, 0, 0});
  stage.run(120);
  EXPECT_NEAR(stage.vector(THRONG_POSITION, hero).x, -500, 40);
}

TEST_F(Limits, KeepATinyWalkerToTenThousandRadiiASecond) {
  stage.add(ground(20'000));
  const throng_character ant = stage.spawn(
      {-19'000, 0, kHover}, profile_with({{"radius", 1}, {"max_slice", 0x1p-13}, {"max_slices", 1000}}));
  stage.set(THRONG_OVERRIDE_VELOCITY, ant, Vec3d{THRONG_MAX_SPEED, 0, 0});
  stage.run(1, 2);
  EXPECT_TRUE(is_between(stage.position(ant).x + 19'000, 20'000, 20'500));
}

TEST_F(Limits, KeepWhoeverFliesOffWithinTwiceTheLargestCoordinate) {
  stage.set(THRONG_POSITION, hero, Vec3d{THRONG_MAX_COORDINATE, 0, 0});
  stage.set(THRONG_MODE, hero, double{THRONG_MODE_FLYING});
  for (int tick = 0; tick < 120; ++tick) {
    stage.set(THRONG_OVERRIDE_VELOCITY, hero, Vec3d{THRONG_MAX_SPEED, 0, 0});
    stage.run(1, THRONG_MAX_STEP);
  }
  EXPECT_TRUE(is_between(stage.position(hero).x, 2e9, 2.01e9));
  World::Bytes bytes;
  must(stage.save(bytes));
  EXPECT_TRUE(stage.restore(bytes));
}

TEST_F(Limits, LetAnEmitterFillFiftyThousandPlacesInAStep) {
  std::vector<Vec3d> places;
  for (int row = 0; row < 200; ++row) {
    for (int column = 0; column < 500; ++column) places.push_back({1e5 + 40.0 * column, 100.0 * row, 0});
  }
  throng_emitter_def def = throng_default_emitter_def();
  must(stage.add_profile(throng_default_profile_def(), def.profile));
  def.places = tools::each_of<double>(places);
  def.place_count = places.size();
  def.rate = THRONG_MAX_CHARACTERS;
  throng_emitter emitter{};
  must(stage.add_emitter(def, emitter));
  stage.run(1);
  EXPECT_EQ(stage.events().size(), places.size() / 2);  // the others are too near these
}

}  // namespace
}  // namespace throng::test
