#include "bench/ladder.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "tools/ladder/ladder_table.h"
#include "tools/messages.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/backends.h"

namespace throng::bench {
namespace {

using Scenarios = std::map<std::string, tools::Scenario>;

Scenarios load(std::span<char*> files) {
  Scenarios scenarios;
  for (const std::filesystem::path file : files) {
    const std::string name = scenarios.contains(file.stem().string()) ? file.string() : file.stem().string();
    scenarios[name] = tools::read_scenario(file);
  }
  if (scenarios.empty()) {
    tools::Scenario& town = scenarios["town"] = tools::wandering_crowd(tools::generate_town(4), 10'000);
    town.duration = 5;
  }
  return scenarios;
}

void register_run(const Scenarios::value_type& scenario, const Rung& rung, std::vector<Outcome>& outcomes) {
  const auto run = [&](benchmark::State& state) {
    while (state.KeepRunning()) {
      outcomes.push_back(measure(scenario.first, scenario.second, rung));
      state.SetIterationTime(outcomes.back().seconds);
    }
    const Outcome& outcome = outcomes.back();
    state.counters = {
        {"ns_per_step", outcome.nanoseconds}, {"metres", outcome.metres}, {"grounded", outcome.grounded}};
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark owns it
  benchmark::RegisterBenchmark((scenario.first + "/" + rung.name).c_str(), run)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

void describe_engine() {
  const tools::Scenario nothing;
  const throng_world_info info = tools::Simulation(nothing, throng_default_world_def()).info();
  benchmark::AddCustomContext("backend", std::string(tools::backend_name(info.backend)));
  benchmark::AddCustomContext("threads", std::to_string(info.threads));
}

}  // namespace

int run_ladder(int argc, char** argv, const std::vector<Rung>& peers) {
  try {
    benchmark::Initialize(&argc, argv);
    const Scenarios scenarios = load({argv + 1, argv + argc});
    std::vector<Rung> rungs = throng_rungs();
    rungs.insert(rungs.begin(), peers.begin(), peers.end());
    std::vector<Outcome> outcomes;
    for (const auto& scenario : scenarios) {
      for (const Rung& rung : rungs) register_run(scenario, rung, outcomes);
    }
    describe_engine();
    benchmark::RunSpecifiedBenchmarks();
    print_table(outcomes, std::cout);
    return hashes_agree(outcomes, std::cerr) ? 0 : 1;
  } catch (const tools::BadInput& fault) {
    std::cerr << fault.what() << '\n';
    return 2;
  }
}

}  // namespace throng::bench
