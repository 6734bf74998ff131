// What foot IK and the locomotion layer add to a walking tick.
#include "bench/side_by_side.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"

namespace throng::bench {
namespace {

void animation_layers(benchmark::State& state, throng_backend backend) {
  tools::Scenario plain = tools::wandering_crowd(tools::generate_town(4), 10'000);
  plain.profiles[0].walk_speed = 140;
  plain.profiles[0].collide_characters = false;
  tools::Scenario layered = plain;
  layered.profiles[0].foot_ik = layered.profiles[0].locomotion = true;
  // The world has the layers, but nobody uses them.
  tools::Scenario unused = plain;
  unused.profiles.push_back(layered.profiles[0]);
  unused.groups.push_back({.count = 0, .profile = 1});

  std::vector<Contender> crowds;
  crowds.push_back({"plain", plain, backend});
  crowds.push_back({"off", unused, backend});
  crowds.push_back({"on", layered, backend});
  run_side_by_side(state, crowds, backend == THRONG_BACKEND_SCALAR ? 60 : 300);
  state.counters["off_ratio"] = crowds[1].nanoseconds / crowds[0].nanoseconds;
  state.counters["on_ratio"] = crowds[2].nanoseconds / crowds[0].nanoseconds;
}

BENCHMARK_CAPTURE(animation_layers, tuned, THRONG_BACKEND_AUTO)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(animation_layers, reference, THRONG_BACKEND_SCALAR)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace throng::bench
