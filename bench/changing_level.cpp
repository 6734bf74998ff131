// What a level costs when it moves and changes.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "tools/scenario/heightfield_reader.h"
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
  scenario.groups.push_back(riders);
}

void crowd(benchmark::State& state, std::size_t platforms) {
  constexpr int kTicks = 300;
  tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(4), kCrowd);
  if (platforms > 0) add_ridden_platforms(scenario, platforms, kCrowd / 10 / platforms);
  while (state.KeepRunning()) {
    tools::Simulation simulation(scenario, tools::world_def_for(THRONG_BACKEND_AUTO, 1));
    double seconds = 0;
    for (int tick = 0; tick < kTicks; ++tick) seconds += simulation.tick();
    state.SetIterationTime(seconds);
    state.counters["ns_per_step"] = seconds * 1e9 / kTicks / kCrowd;
    state.counters["riding"] = static_cast<double>(
        std::ranges::count_if(simulation.poses().positions, [](const Vec3d& feet) { return feet.z > 3400; }));
  }
}

BENCHMARK_CAPTURE(crowd, plain, 0)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(crowd, a_tenth_on_200_bodies, 200)
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

// 10,082 triangles, 71 m square.
tools::Mesh hilly_tile() {
  tools::Heightfield field{72, {100, 100}, {}, {}};
  for (std::uint32_t i = 0; i < 72 * 72; ++i)
    field.heights.push_back(static_cast<float>(tools::splitmix64(i) % 30));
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
