// What a host pays around a tick of 100,000 characters: its inputs and poses, and a snapshot and its restore.
#include <benchmark/benchmark.h>

#include <chrono>

#include "bench/report/statistics.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/simulation.h"

namespace throng::bench {
namespace {

using tools::must;

constexpr std::size_t kCount = 100'000;
constexpr std::uint64_t kTicks = 40;
constexpr std::uint64_t kTicksBetweenSnapshots = 4;

// In Unity's space, so that every number is converted.
struct Agent {
  float input[3], position[3], rotation[4];
};

// The median leaves out the first ticks, which fill the caches and allocate.
class Timings {
 public:
  template <class Work>
  void time(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    each_.push_back(
        std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  [[nodiscard]] double median_ns_a_character() const { return percentile(each_, 50) / kCount; }

 private:
  std::vector<double> each_;
};

// The demo's crowd, whose tick is shorter if they pass through each other. The calls are made in a frame's
// order, so each finds the cache as the others leave it.
void hosting(benchmark::State& state) {
  tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(10), kCount);
  scenario.profiles[0].collide_characters = state.range(1) != 0;
  tools::Simulation simulation(
      scenario, tools::world_def_for(THRONG_BACKEND_AUTO, static_cast<std::uint32_t>(state.range(0))));
  World& world = simulation.world();
  const World::Characters everyone = simulation.characters();
  std::vector<Agent> agents(kCount);
  const auto member = [](float* first) { return target(first, sizeof(Agent), THRONG_SPACE_UNITY); };
  tools::Wander wander(0, kCount);
  Timings writing, stepping, reading, saving, restoring;
  while (state.KeepRunning()) {
    for (std::uint64_t tick = 0; tick < kTicks; ++tick) {
      must(convert(THRONG_QUANTITY_DIRECTION, tools::each_of<float>(wander.at(tick)), member(agents[0].input),
                   kCount));
      writing.time([&] {
        must(world.write(THRONG_MOVE_INPUT, everyone,
                         source(agents[0].input, sizeof(Agent), THRONG_SPACE_UNITY)));
      });
      stepping.time([&] { must(world.step(1 / scenario.tick_rate)); });
      reading.time([&] {
        must(world.read(THRONG_POSITION, everyone, member(agents[0].position)));
        must(world.read(THRONG_ROTATION, everyone, member(agents[0].rotation)));
      });
      if (tick % kTicksBetweenSnapshots != 0) continue;
      const std::uint64_t hash = simulation.state_hash();
      World::Bytes bytes;
      saving.time([&] { must(world.save(bytes)); });
      restoring.time([&] { must(world.restore(bytes)); });
      if (simulation.state_hash() != hash) return state.SkipWithError("the restore changed the state");
      state.counters["snapshot_bytes"] = static_cast<double>(bytes.size()) / kCount;
    }
  }
  const double tick = state.counters["tick_ns"] = stepping.median_ns_a_character();
  const auto report = [&](const char* name, Timings& timings) {
    return state.counters[name] = timings.median_ns_a_character();
  };
  state.counters["frame_ticks"] = (report("write_ns", writing) + report("read_ns", reading)) / tick;
  state.counters["snapshot_ticks"] = (report("save_ns", saving) + report("restore_ns", restoring)) / tick;
}

BENCHMARK(hosting)
    ->ArgNames({"threads", "collide"})
    ->ArgsProduct({{1, 0}, {1, 0}})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace throng::bench
