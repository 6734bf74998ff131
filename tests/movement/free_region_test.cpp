// Free regions are a shortcut, so they must change no bit: not on rough ground, and not when what they were
// surveyed for changes.
#include "collision/shapes/mesh.h"
#include "collision/sweeper.h"
#include "engine/state/hash.h"
#include "jobs/scheduler.h"
#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

constexpr double kHalfSize = 600;

// From dead level through barely creased to steep, with low and thin things in the way.
Mesh rough_ground(Dice& dice) {
  Mesh mesh = divided(ground(kHalfSize), dice.whole(1, 12));
  const double roughness = dice.one_of({0, 0.003, 0.03, 1, 10, 40});
  const double phase = dice.between(0, 6);
  const double tilt = dice.one_of({0, 0, 0.3});
  for (Vec3d& v : mesh.vertices)
    v.z = roughness * std::sin(phase + v.x * 0.013) * std::cos(v.y * 0.021) + tilt * v.x;
  for (int i = dice.whole(0, 12); i > 0; --i) {
    Vec3d at = flat(dice.within(kHalfSize));
    at.z = tilt * at.x + dice.one_of({0, 0.01, 1, 30, 177, 179, 183});
    const double size = dice.spread(1, 400);
    const double thickness = dice.one_of({0, 0.01, 1});
    const auto corner = [&] { return at + times(dice.within(size), {1, 1, thickness}); };
    mesh.add_triangle(corner(), corner(), corner());
  }
  return mesh;
}

throng_world_def reference() {
  throng_world_def def = one_thread(THRONG_BACKEND_SCALAR);
  def.cache_bytes = 0;
  return def;
}

// Upright walls in panels that meet flush, overlap, leave gaps, or stand out or turn by a hair.
Mesh panelled_walls(Dice& dice) {
  Mesh mesh = dice.chance(0.3) ? rough_ground(dice) : ground(kHalfSize);
  for (int wall = 0; wall < 5; ++wall) {
    const Vec3d away = direction_of(72.0 * wall);
    const Vec3d along{-away.y, away.x, 0};
    const double unevenness = dice.one_of({0, 0, 0.001, 0.005, 0.03});
    const double reach = dice.one_of({400, 400, 6000});
    for (double from = -reach; from < reach;) {
      const double to = from + dice.spread(reach / 8, 2 * reach);
      const auto foot = [&](double at) {
        return away * (300 + dice.between(0, unevenness)) + along * at + Vec3d{0, 0, -300};
      };
      const Vec3d left = foot(from);
      const Vec3d right = foot(to + dice.one_of({0, 0, 0, 0.05, 30, -5}));
      const Vec3d up = away * dice.between(-unevenness, unevenness) +
                       Vec3d{0, 0, 300 + dice.one_of({400, 400, 400, 145, 60})};
      mesh.add_quad(left, right, right + up, left + up);
      if (dice.chance(0.2)) mesh.add_quad(right, left, left + up, right + up);
      from = to;
    }
  }
  return mesh;
}

// The hash after each second of wandering, and that of each event.
std::vector<std::uint64_t> wander(Dice dice, Mesh (*level)(Dice&), const throng_world_def& def) {
  const Vec3d place = dice.within(dice.one_of({0, 1e4, 5e6}));
  Stage stage(placed(level(dice), dice.one_of({0, 1}) * dice.between(0, 360), place), def);
  std::vector<throng_character> walkers;
  for (int i = 0; i < 20; ++i) {
    const throng_profile_def profile = profile_with({{"radius", dice.one_of({34, 34, 6, 60})},
                                                     {"walk_speed", dice.spread(20, 900)},
                                                     {"step_height", dice.one_of({45, 45, 0})},
                                                     {"keep_horizontal_speed", dice.one_of({1, 0})},
                                                     {"catch_air_angle", dice.one_of({0, 0, 2})},
                                                     {"foot_ik", dice.one_of({0, 1})}});
    walkers.push_back(stage.spawn(place + flat(dice.within(kHalfSize / 2)) + Vec3d{0, 0, 140}, profile));
  }
  const double seconds = 1 / dice.one_of({60, 60, 20, 240});
  std::vector<Vec3d> inputs(walkers.size());
  std::vector<std::uint64_t> hashes;
  for (int tick = 1; tick <= 240; ++tick) {
    for (Vec3d& input : inputs) input = tick == 1 || dice.chance(0.02) ? unit(flat(dice.within(1))) : input;
    must(stage.write(THRONG_MOVE_INPUT, walkers, tools::each_of<double>(inputs)));
    stage.run(1, seconds);
    std::span<const throng_event> events;
    must(stage.get_events(events));
    for (const throng_event& event : events) {
      engine::Hash hash;
      hash.add_each(event.character.index, event.triangle, vector_of(event.point), vector_of(event.normal),
                    vector_of(event.motion));
      hashes.push_back(hash.bits());
    }
    if (tick % 60 == 0) hashes.push_back(stage.hash());
  }
  return hashes;
}

void expect_the_references_bits(Mesh (*level)(Dice&)) {
  for_each_seed(60, [&](const Dice& dice) {
    const std::vector<std::uint64_t> right = wander(dice, level, reference());
    for (const throng_backend backend : available_backends())
      EXPECT_TRUE(wander(dice, level, one_thread(backend)) == right);
  });
}

TEST(FreeRegions, GiveTheReferencesBitsOnRoughGround) { expect_the_references_bits(rough_ground); }

TEST(FreeRegions, GiveTheReferencesBitsAlongWalls) { expect_the_references_bits(panelled_walls); }

// Far from the seam across the ground, so that a free region lies well ahead of it.
class InAFreeRegion : public testing::Test {
 protected:
  template <class Change>
  Vec3d end_after(const Mesh& level, const throng_profile_def& profile, Change change) {
    std::vector<Vec3d> ends;
    for (const throng_world_def& def : {reference(), one_thread()}) {
      Stage stage(level, def);
      const throng_character walker = stage.spawn({10, -2100, kHover}, profile);
      stage.steer(walker, {1, 0, 0}, 10);
      change(stage, walker);
      stage.steer(walker, {1, 0, 0}, 90);
      ends.push_back(stage.position(walker));
    }
    EXPECT_EQ(ends[0], ends[1]);
    return ends[1];
  }

  throng_profile_def stroller_ = profile_with({{"walk_speed", 150}});
};

TEST_F(InAFreeRegion, AWalkerIsStoppedByAWallThatAppearsAhead) {
  const Vec3d end = end_after(ground(), stroller_, [](Stage& stage, throng_character /*walker*/) {
    stage.add(wall({85, -3000, 0}, {85, 0, 0}));
  });
  EXPECT_NEAR(end.x, 85 - kRadius, 0.2);
}

TEST(FreeRegions, LetGoOfAWallThatIsRemoved) {
  Stage stage(ground());
  const throng_body body = stage.add(wall({50, -3000, 0}, {50, 0, 0}));
  const throng_character walker = stage.spawn({10, -2100, kHover}, profile_with({{"walk_speed", 150}}));
  stage.steer(walker, {0.8, 0.6, 0}, 40);
  EXPECT_NEAR(stage.position(walker).x, 50 - kRadius, 0.2);
  must(stage.remove_body(body));
  stage.steer(walker, {0.8, 0.6, 0}, 2);
  EXPECT_GT(stage.position(walker).x, 50 - kRadius + 0.5);
}

TEST_F(InAFreeRegion, AWalkerThatWidensIsStoppedByAGapThatItWouldHavePassed) {
  const Mesh gate =
      ground() + box({110, -2300, 0}, {130, -2145, 300}) + box({110, -2055, 0}, {130, -1900, 300});
  const Vec3d end = end_after(gate, stroller_, [](Stage& stage, throng_character walker) {
    throng_profile wide{};
    must(stage.add_profile(profile_with({{"walk_speed", 150}, {"radius", 50}}), wide));
    stage.set(THRONG_PROFILE, walker, static_cast<double>(wide.number));
  });
  EXPECT_LT(end.x, 110);
}

TEST(FreeRegions, DoNotLetAWalkerThatStandsUpRiseIntoTheCeiling) {
  constexpr double kCeiling = 177.5;
  std::vector<std::uint64_t> hashes;
  for (const throng_world_def& def : {reference(), one_thread()}) {
    Stage stage(ground(), def);
    const throng_character walker =
        stage.spawn({10, -2100, kHover}, profile_with({{"crouched_half_height", 86}}));
    stage.set(THRONG_CROUCH, walker, 1.0);
    stage.run(1);
    stage.add(box({-500, -3000, kCeiling}, {500, -1500, 300}));
    stage.steer(walker, {1, 0, 0}, 10);
    stage.set(THRONG_CROUCH, walker, 0.0);
    stage.steer(walker, {1, 0, 0}, 1);
    EXPECT_EQ(stage.number(THRONG_HALF_HEIGHT, walker), kHalfHeight);
    EXPECT_LT(stage.position(walker).z + 2 * kHalfHeight, kCeiling);
    hashes.push_back(stage.hash());
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Surveys, FindARegionThatEndsShortOfAWall) {
  jobs::Scheduler scheduler(1);
  collision::TreeBuilder trees(scheduler);
  collision::MeshBuilder mesh;
  mesh.add(collision::Corners{{{-900, -900, 0}, {900, -900, 0}, {0, 900, 0}}}, 0);
  mesh.add(collision::Corners{{{150, -900, 0}, {150, 900, 0}, {150, 0, 900}}}, 1);
  collision::Level fixed;
  fixed.add(std::move(mesh).finish(trees), {1, 1, 1}, {}, {});
  const collision::Level moving(collision::kFirstMovingBody);
  collision::CellCache cells(fixed, SIZE_MAX);
  for (const throng_backend backend : available_backends()) {
    collision::Sweeper sweeper({&fixed, &moving, &cells}, static_cast<simd::Backend>(backend));
    collision::Asker asker;
    const std::array strides{collision::Query({20, 100, 36}, {34, 108}, {5, 0, 0}, &asker),
                             collision::Query({113, 100, 36}, {34, 108}, {5, 0, 0}, &asker)};
    collision::FreeRegion open{};
    collision::FreeRegion blocked{};
    const std::array regions{&open, &blocked};
    EXPECT_EQ(sweeper.survey(strides, regions.data()), 1U);
    EXPECT_TRUE(is_between(2 * open.half_length, 150 - 34 - 25 - 0.2, 150 - 34 - 25));
    EXPECT_EQ(blocked.normal(), Vec3f{});
  }
}

}  // namespace
}  // namespace throng::test
