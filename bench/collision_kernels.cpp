// Each stage of the narrow phase, on pairs that are made to end in that stage.
#include <vector>

#include "bench/backends.h"
#include "collision/cell_cache.h"
#include "collision/pair_store.h"
#include "collision/shapes/mesh.h"
#include "jobs/scheduler.h"
#include "simd/splitmix.h"

namespace throng::bench {
namespace {

using collision::Query;

constexpr std::size_t kPairs = 1024;
constexpr collision::Capsule kCapsule{34, 108};
constexpr collision::Capsule kSphere{34, 0};

// A level of one body.
struct Soup {
  explicit Soup(const std::vector<collision::Corners>& triangles) {
    jobs::Scheduler scheduler(1);
    collision::TreeBuilder trees(scheduler);
    collision::MeshBuilder mesh;
    for (const collision::Corners& corners : triangles) mesh.add(corners, 0);
    level.add(std::move(mesh).finish(trees), {1, 1, 1}, {}, {});
  }
  collision::Level level;
};

// The same triangle for every query: a floor that ends at x = 0.
void decide(benchmark::State& state, collision::Capsule shape, Vec3d from, Vec3f delta) {
  const collision::Kernels& kernels = collision_kernels(backend_of(state));
  const Soup floor({collision::Corners{{{0, -500, 0}, {0, 500, 0}, {-500, 0, 0}}}});
  collision::Candidates triangles;
  floor.level.nominate({{-1, -1, -1}, {1, 1, 1}}, {}, triangles);
  collision::Asker asker;
  throng::Random random(0);
  std::vector<Query> queries;
  collision::PairStore pairs;
  pairs.make_room(kPairs);
  for (std::uint32_t i = 0; i < kPairs; ++i) {
    queries.emplace_back(from + Vec3d{random.between(-2, 2), random.between(-100, 100), 0}, shape, delta,
                         &asker);
    pairs.add(triangles.found.at(0).triangle, i);
  }
  std::vector<collision::Hit> hits(kPairs);
  while (state.KeepRunning()) {
    for (collision::Hit& hit : hits) hit.miss();
    kernels.decide(queries.data(), pairs, hits.data());
    benchmark::ClobberMemory();
  }
  report_time_per("pair", kPairs, state);
}

BENCHMARK_CAPTURE(decide, plane_missed, kCapsule, {-100, 0, 36}, {10, 0, 0})->Apply(on_each_backend);
BENCHMARK_CAPTURE(decide, face_hit, kSphere, {-100, 0, 40}, {0, 0, -50})->Apply(on_each_backend);
BENCHMARK_CAPTURE(decide, ray_hit, {0, 0}, {-100, 0, 40}, {0, 0, -50})->Apply(on_each_backend);
BENCHMARK_CAPTURE(decide, sphere_edge_hit, kSphere, {20, 0, 40}, {0, 0, -50})->Apply(on_each_backend);
BENCHMARK_CAPTURE(decide, capsule_edge_hit, kCapsule, {40, 0, -50}, {-10, 0, 0})->Apply(on_each_backend);
BENCHMARK_CAPTURE(decide, overlap, kCapsule, {-100, 0, 20}, {0, 0, 0})->Apply(on_each_backend);

void cull(benchmark::State& state) {
  const collision::Kernels& kernels = collision_kernels(backend_of(state));
  throng::Random random(0);
  const auto somewhere = [&] { return Vec3d{random.between(0, 200), random.between(0, 200), 0}; };
  std::vector<collision::Corners> triangles(64);
  for (collision::Corners& corners : triangles) {
    const Vec3d corner = somewhere();
    corners = {corner, corner + Vec3d{20, 0, 0}, corner + Vec3d{0, 20, 5}};
  }
  const Soup soup(triangles);

  collision::CellCache cells(soup.level, SIZE_MAX);
  collision::CellDraft scratch;
  collision::Asker asker{{}, &cells.find({100, 100, 0}, {{0, 0, 0}, {200, 200, 0}}, scratch)};
  std::vector<Query> queries(collision::Run::kCapacity);
  for (Query& query : queries) query = Query(somewhere(), kSphere, {}, &asker);
  collision::Run run{};
  run.count = queries.size();
  collision::PairStore pairs;
  pairs.make_room(run.count * asker.recent->count);
  while (state.KeepRunning()) {
    pairs.count = 0;
    kernels.bound(queries.data(), run);
    kernels.notch(run);
    benchmark::DoNotOptimize(kernels.cull(run, 0, run.count, pairs));
  }
  report_time_per("box", run.count * asker.recent->count, state);
}

BENCHMARK(cull)->Apply(on_each_backend);

}  // namespace
}  // namespace throng::bench
