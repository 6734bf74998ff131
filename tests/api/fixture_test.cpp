// Snapshots that released versions wrote must always open. THRONG_UPDATE=1 rewrites the present version's.
#include <cstdlib>
#include <fstream>

#include "tests/support/stage.h"

namespace throng::test {
namespace {

constexpr const char* kFixture = THRONG_SOURCE_DIR "/tests/api/fixtures/world_v1.snapshot";

// Between them, its characters have every optional part of a record.
struct Scene : Stage {
  Scene() : Stage(ground(2000)) {
    throng_body_def moving = throng_default_body_def();
    moving.moving = true;
    lift = add(box({-900, -200, 0}, {-500, 200, 20}), moving);
    throng_volume_def pool = throng_default_volume_def();
    assign(pool.corner, {-200, -1200, 0});
    assign(pool.opposite, {200, -800, 600});
    pool.water = true;
    must(add_volume(pool));

    const throng_profile_def animated =
        profile_with({{"foot_ik", 1}, {"locomotion", 1}, {"face_movement", 1}});
    runner = spawn({0, 300, kHover}, animated);
    leaper = spawn({0, -300, kHover});
    const throng_character gone = spawn({0, 1500, kHover});
    traveller = spawn({0, 900, kHover});
    spawn({-700, 0, 20 + kHover});
    spawn({0, -1000, 200});
    must(remove_characters({&gone, 1}));

    throng_emitter_def emitter = throng_default_emitter_def();
    const Vec3d door{-1500, 1500, kHover};
    emitter.profile = {1};
    emitter.places = for_all(door);
    emitter.place_count = 1;
    emitter.start = 0.75;
    throng_emitter added{};
    must(add_emitter(emitter, added));
  }

  void play_half_a_second() {
    throng_motion_def leap = throng_default_motion_def();
    leap.kind = THRONG_MOTION_JUMP_ARC;
    assign(leap.target, {600, -300, kHover});
    leap.height = 200;
    must(start_motion({&leaper, 1}, leap));
    set(THRONG_DESTINATION, traveller, Vec3d{1500, 900, 0});
    set(THRONG_CONTROL_YAW, runner, 70.0);
    for (int tick = 1; tick <= 30; ++tick) {
      const throng_pose pose{{0, 0, 2.0 * tick}, {0, 0, 0, 1}};
      must(move_bodies({&lift, 1}, {&pose, 1}));
      steer(runner, {0.8, 0.2, 0}, 1);
    }
  }

  // Every number of every field that can be read.
  std::vector<double> everything() {
    Characters everyone;
    must(get_characters(everyone));
    std::vector<double> numbers;
    for (const throng_character character : everyone) {
      for (int field = 0; field <= THRONG_AIM_PITCH; ++field) {
        std::array<double, 4> value{};
        if (read(static_cast<throng_field>(field), {&character, 1}, target(value.data(), 0)))
          numbers.insert(numbers.end(), value.begin(), value.end());
      }
    }
    return numbers;
  }

  std::string saved() {
    Bytes bytes;
    must(save(bytes));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  throng_body lift;
  throng_character runner, leaper, traveller;
};

// The movement's low bits may change between versions, so the comparison with a fresh run is loose.
TEST(TheSnapshotFixture, OpensWholeAndGoesOnAsAFreshRunDoes) {
  Scene fresh;
  fresh.play_half_a_second();
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
  if (std::getenv("THRONG_UPDATE") != nullptr) std::ofstream(kFixture, std::ios::binary) << fresh.saved();
  std::ifstream file(kFixture, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});

  Scene restored;
  must(restored.restore(std::as_bytes(std::span(bytes))));
  EXPECT_TRUE(restored.saved() == bytes) << "part of the snapshot was lost";
  for (const std::size_t characters : {5U, 6U}) {
    World::Characters everyone;
    must(restored.get_characters(everyone));
    EXPECT_EQ(everyone.size(), characters);
    EXPECT_THAT(restored.everything(), testing::Pointwise(testing::DoubleNear(0.1), fresh.everything()));
    restored.run(40);
    fresh.run(40);
  }
}

}  // namespace
}  // namespace throng::test
