// Prints a table of the pedestrian set-ups' results against their criteria.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <iostream>
#include <thread>

#include "bench/pedestrians/standards.h"
#include "tools/messages.h"

namespace throng::pedestrians {
namespace {

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

constexpr std::array kStandards{corridor_times,
                                stair_times,
                                door_flow,
                                narrow_corridor_speeds,
                                wide_corridor_speeds,
                                start_delays,
                                corner,
                                drawn_speeds,
                                counterflow,
                                closed_exits,
                                assigned_exits,
                                bottlenecks,
                                crowded_stairs,
                                crowded_corner,
                                single_file_speeds,
                                exit_flows,
                                corridor_flows,
                                stairwell_flows};

// Each row is printed as soon as those above it are. False if a criterion is missed.
bool print_table(const SetUps& set_ups, unsigned threads) {
  std::vector<std::packaged_task<Rows(const SetUps&)>> tasks(kStandards.begin(), kStandards.end());
  std::vector<std::future<Rows>> results(tasks.size());
  std::ranges::transform(tasks, results.begin(), [](auto& task) { return task.get_future(); });
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers(std::min<std::size_t>(threads, tasks.size()));
  for (std::jthread& worker : workers) {
    worker = std::jthread([&](const std::stop_token& stop) {
      for (std::size_t i = next++; i < tasks.size() && !stop.stop_requested(); i = next++) tasks[i](set_ups);
    });
  }
  std::cout << "| Test | Set-up | Result | Criterion | Verdict |\n|---|---|---|---|---|\n";
  bool holds = true;
  for (std::future<Rows>& result : results) {
    for (const Row& row : result.get()) {
      std::cout << "| " << row.test << " | " << row.set_up << " | " << row.result << " | " << row.criterion
                << " | " << (row.is_met ? "met" : "**missed**") << " |\n"
                << std::flush;
      holds = holds && row.is_met;
    }
  }
  return holds;
}

int run(int argc, char** argv) {
  constexpr double kMostTickRate = 1000;
  constexpr unsigned kMostThreads = 1024;
  CLI::App app("Runs the pedestrian preset on the RiMEA and IMO set-ups.", "pedestrian_standards");
  SetUps set_ups;
  unsigned threads = std::max(std::thread::hardware_concurrency(), 1U);
  app.add_option("folder", set_ups.folder, "examples/pedestrians")->required()->check(CLI::ExistingDirectory);
  app.add_option("--seed", set_ups.seed, "Added to every crowd's seed");
  app.add_option("--tick-rate", set_ups.tick_rate, "In place of the files' own")
      ->check(CLI::Range(1 / THRONG_MAX_STEP, kMostTickRate));
  app.add_option("--threads", threads, "Set-ups to run at once")->check(CLI::Range(1U, kMostThreads));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& fault) {
    return app.exit(fault) == 0 ? 0 : kBadInput;
  }
  return print_table(set_ups, threads) ? 0 : kFailure;
}

}  // namespace
}  // namespace throng::pedestrians

int main(int argc, char** argv) {
  using namespace throng;
  try {
    return pedestrians::run(argc, argv);
  } catch (const std::exception& fault) {
    std::cerr << "pedestrian_standards: " << fault.what() << '\n';
    return dynamic_cast<const tools::BadInput*>(&fault) != nullptr ? pedestrians::kBadInput
                                                                   : pedestrians::kFailure;
  }
}
