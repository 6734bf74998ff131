// What a level costs when it moves and changes.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "bench/side_by_side.h"
#include "simd/splitmix.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/simulation.h"

namespace throng::bench {
namespace {

using tools::must;

constexpr std::size_t kCrowd = 10'000;

// They sweep to and fro above the streets, turning as they go, and their riders keep off the edges.
void add_ridden_platforms(tools::Scenario& scenario, std::size_t platforms, std::size_t riders_each) {
  tools::Mesh slab;
  slab.add_box({{-300, -300, -20}, {300, 300, 0}});
  const auto shape = std::make_shared<const tools::Shape>(tools::Shape{slab});
  scenario.profiles.push_back(scenario.profiles[0]);
  scenario.profiles.back().leave_ledges = false;
  tools::Group riders = scenario.groups[0];
  riders.profile = scenario.profiles.size() - 1;
  for (std::size_t i = 0; i < platforms; ++i) {
    const std::size_t row = i / 15;
    tools::Body& body = scenario.level.emplace_back(shape, "a platform");
    body.position = {1300 * static_cast<double>(i % 15) - 9500, 1300 * static_cast<double>(row) - 9000, 3500};
    body.velocity = {100, 50, 80};
    body.yaw_rate = 30;
    body.reverse_every = 2;
    for (std::size_t k = 0; k < riders_each; ++k)
      riders.places.push_back(body.position + Vec3d{90 * static_cast<double>(k) - 200, 0, 2});
  }
  riders.count = riders.places.size();
  scenario.groups[0].count -= riders.count;
  scenario.groups[0].spawn_box = {{-1e5, -1e5, -100}, {1e5, 1e5, 3000}};
  scenario.groups.push_back(riders);
}

void a_tenth_on_200_bodies(benchmark::State& state) {
  std::vector<Contender> crowds;
  for (const char* name : {"plain", "ridden"})
    crowds.push_back({name, tools::wandering_crowd(tools::generate_town(4), kCrowd)});
  for (Contender& crowd : crowds) crowd.scenario.profiles[0].collide_characters = false;
  add_ridden_platforms(crowds[1].scenario, 200, kCrowd / 10 / 200);
  run_side_by_side(state, crowds, 300);
  state.counters["ratio"] = crowds[1].nanoseconds / crowds[0].nanoseconds;
  state.counters["still_riding"] = static_cast<double>(std::ranges::count_if(
      crowds[1].simulation->poses().positions, [](const Vec3d& feet) { return feet.z > 3400; }));
}

BENCHMARK(a_tenth_on_200_bodies)->Iterations(1)->Unit(benchmark::kMillisecond);

// 10,082 triangles, 71 m square.
tools::Mesh hilly_tile() {
  tools::Heightfield field{72, {100, 100}, {}, {}};
  for (std::uint32_t i = 0; i < 72 * 72; ++i)
    field.heights.push_back(static_cast<float>(throng::splitmix64(i) % 30));
  return tools::shape_of(field).mesh;
}

// One tile of many is removed, built anew and added, under 1,000 characters who then take a step.
void swap_tile(benchmark::State& state) {
  const tools::Mesh tile = hilly_tile();
  tools::Scenario scenario = tools::wandering_crowd({tools::Shape{tile}, "a tile"}, 1000);
  scenario.level[0].until = 0.01;
  tools::Simulation simulation(scenario, tools::world_def_for(THRONG_BACKEND_AUTO, 1));
  World& world = simulation.world();
  const auto add_tile = [&](std::int64_t number) {
    const std::int64_t row = number / 10;
    throng_body_def def = throng_default_body_def();
    assign(def.pose.position, Vec3d{static_cast<double>(number % 10), static_cast<double>(row), 0} * 7100);
    throng_body body{};
    must(world.add_mesh(tools::mesh_def_of(tile), def.shape));
    must(world.add_body(def, &body));
    must(world.release_shape(def.shape));
    return body;
  };
  throng_body swapped = add_tile(0);
  for (std::int64_t number = 1; number < state.range(); ++number) add_tile(number);
  while (state.KeepRunning()) {
    must(world.remove_body(swapped));
    swapped = add_tile(0);
    simulation.tick();
  }
  state.counters["triangles"] =
      static_cast<double>(tile.triangle_count()) * static_cast<double>(state.range());
}

BENCHMARK(swap_tile)->Arg(20)->Arg(200)->Iterations(100)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace throng::bench
