#include "bench/report/nav_scenes.h"

#include <numbers>
#include <valarray>

#include "simd/angles.h"
#include "simd/splitmix.h"
#include "tools/scenario/town.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/live_level.h"

namespace throng::bench {
namespace {

constexpr int kTownBlocks = 9;

// Three on each side of a block, just off its kerb.
void add_lamp_posts(tools::Mesh& town, const Vec3d& block_centre) {
  for (int side = 0; side < 4; ++side) {
    for (const double along : {-1300.0, 0.0, 1300.0}) {
      const Vec3d foot = block_centre + turned(Vec3d{2020, along, 0}, direction_of(90.0 * side));
      town.add_box({foot - Vec3d{10, 10, 0}, foot + Vec3d{10, 10, 400}});
    }
  }
}

}  // namespace

tools::Mesh large_town() {
  const tools::Mesh coarse = tools::generate_town(kTownBlocks).shape->mesh;
  tools::Mesh fine;
  for (std::size_t i = 0; i < coarse.triangle_count(); ++i) {
    const auto [a, b, c] = coarse.triangle(i);
    const Vec3d ab = (a + b) * 0.5, bc = (b + c) * 0.5, ca = (c + a) * 0.5;
    fine.add_triangle(a, ab, ca);
    fine.add_triangle(ab, b, bc);
    fine.add_triangle(ca, bc, c);
    fine.add_triangle(ab, bc, ca);
  }
  for (int i = 0; i < kTownBlocks; ++i) {
    for (int j = 0; j < kTownBlocks; ++j)
      add_lamp_posts(fine,
                     Vec3d{i - (kTownBlocks - 1) / 2.0, j - (kTownBlocks - 1) / 2.0, 0} * kStreetsApart);
  }
  return fine;
}

double height_of_downs(double x, double y) {
  constexpr double kRadiansPerCm = 2 * std::numbers::pi / kDownsPeriod;
  const double u = x * kRadiansPerCm, v = y * kRadiansPerCm;
  return 800 * std::sin(u) * std::sin(v) + 100 * std::sin(5 * u + 3 * v);
}

tools::Heightfield downs(double width) {
  constexpr double kSpacing = 500;
  const auto side = static_cast<std::uint32_t>(std::lround(width / kSpacing)) + 1;
  tools::Heightfield field{side, {kSpacing, kSpacing}, {}, {}};
  field.heights.reserve(std::size_t{side} * side);
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column)
      field.heights.push_back(static_cast<float>(height_of_downs(column * kSpacing, row * kSpacing)));
  }
  return field;
}

NavWorld::NavWorld(std::uint32_t threads, float speed) {
  throng_world_def def = throng_default_world_def();
  def.threads = threads;
  tools::must(create(def));
  throng_profile_def walker = throng_default_profile_def();
  walker.collide_characters = false;
  walker.walk_speed = speed;
  tools::must(add_profile(walker, profile));
}

NavWorld::NavWorld(const tools::Mesh& level, std::uint32_t threads, float speed) : NavWorld(threads, speed) {
  throng_body_def body = throng_default_body_def();
  tools::must(add_mesh(tools::mesh_def_of(level), body.shape));
  tools::must(add_body(body));
}

NavWorld::NavWorld(const tools::Heightfield& level, float speed) : NavWorld(1, speed) {
  throng_heightfield_def def = throng_default_heightfield_def();
  def.columns = level.columns;
  def.rows = static_cast<std::uint32_t>(level.heights.size() / level.columns);
  def.heights = source(level.heights.data(), sizeof(float));
  std::ranges::copy(level.spacing, def.spacing);
  throng_body_def body = throng_default_body_def();
  tools::must(add_heightfield(def, body.shape));
  tools::must(add_body(body));
}

std::vector<std::byte> NavWorld::saved_bake() {
  Bytes bytes;
  tools::must(save_navigation(bytes));
  return {bytes.begin(), bytes.end()};
}

std::uint64_t NavWorld::state_hash() const {
  std::uint64_t hash = 0;
  tools::must(hash_state(hash));
  return hash;
}

std::vector<Vec3d> NavWorld::scattered_in_town(std::size_t count, std::uint64_t seed) {
  constexpr double kHalf = kTownBlocks * kStreetsApart / 2, kClearOfTheWall = 200;
  Random random(seed);
  std::vector<Vec3d> starts(count), points(count);
  for (Vec3d& start : starts) {
    start.x = std::floor(random.between(1, kTownBlocks)) * kStreetsApart - kHalf;
    start.y = random.between(kClearOfTheWall - kHalf, kHalf - kClearOfTheWall);
    if (random.between(0, 1) < 0.5) std::swap(start.x, start.y);
  }
  std::valarray<bool> found(count);
  tools::must(pick_reachable_points(profile, tools::each_of<double>(starts), kStreetsApart / 2, seed,
                                    tools::into<double>(points), {std::begin(found), count}));
  if (!found.min()) throw std::runtime_error("there is no ground to scatter a crowd on");
  return points;
}

}  // namespace throng::bench
