// Runs seeds in turn until enough character-steps or trips have been judged. Exits with 1 if it found a
// fault.
#include <CLI/CLI.hpp>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <mutex>
#include <thread>

#include "tests/soak/episode.h"
#include "tests/soak/trips/run.h"

namespace throng::soak {
namespace {

struct Options {
  double steps = 1e7;
  std::uint64_t seed = 0;
  std::uint64_t twin_every = 5;
  unsigned threads = std::max(std::thread::hardware_concurrency(), 1U);
  bool only_crowds = false;
  std::vector<std::uint32_t> traced;
  bool only_trips = false;
  std::uint64_t levels = 500;
  std::string dump_folder;
};

Tally run_seeds(const Options& options) {
  Tally total;
  std::mutex mutex;
  std::uint64_t next = options.seed;
  std::uint64_t begun = 0;
  const auto work = [&] {
    std::unique_lock lock(mutex);
    // A seed that fails before its first step counts as one, so that the run ends.
    while (static_cast<double>(total.steps + begun) < options.steps) {
      const std::uint64_t seed = next++;
      if (options.only_crowds && seed % kCrowdEvery != 0) continue;
      ++begun;
      lock.unlock();
      const bool has_twin = options.twin_every != 0 && seed % options.twin_every == 0;
      const Tally tally = run_episode(seed, {has_twin, options.traced});
      lock.lock();
      total.add(tally);
      for (const std::string& fault : tally.faults) std::cout << fault << std::endl;
    }
  };
  std::vector<std::thread> threads(options.threads);
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();
  return total;
}

void print(const Tally& tally, double seconds) {
  const auto line = [](std::uint64_t count, const std::string& what) {
    std::cout << std::setw(12) << count << "  " << what << '\n';
  };
  line(tally.seeds, "seeds");
  line(tally.steps, "character-steps");
  line(static_cast<std::uint64_t>(static_cast<double>(tally.steps) / seconds), "of them a second");
  line(tally.twin_steps, "of them repeated on the scalar reference");
  line(tally.recalls, "trials of walking back");
  line(tally.near_pairs, "pairs that began a step apart and ended it near");
  for (std::size_t i = 1; i < kVerdictNames.size(); ++i)
    line(tally.verdicts[i],
         (is_fault(static_cast<Verdict>(i)) ? "fault: " : "excused: ") + std::string(kVerdictNames[i]));
  if (!tally.faults.empty())
    std::cout << "Replay one with --seed S --steps 1 --twin-every 1 --trace CHARACTER...\n";
}

int run(int count, char** arguments) {
  Options options;
  CLI::App app("Drives Throng over random levels, and judges every step.");
  app.option_defaults()->always_capture_default();
  app.add_option("--steps", options.steps, "Character-steps to reach; a seed is never cut short")
      ->check(CLI::Range(1.0, 1e15));
  app.add_option("--seed", options.seed, "The first seed");
  app.add_option("--twin-every", options.twin_every,
                 "Repeat every Nth seed on the scalar reference; 0 for none");
  app.add_option("--threads", options.threads, "Seeds to run at once")->check(CLI::Range(1, 1024));
  app.add_flag("--crowds", options.only_crowds, "Run only the seeds that are dense crowds");
  app.add_option("--trace", options.traced, "Print these characters in every tick");
  CLI::Option* trips = app.add_flag("--trips", options.only_trips,
                                    "Judge navigation instead, by where characters have walked");
  app.add_option("--levels", options.levels, "Seeds of trips to run")
      ->check(CLI::PositiveNumber)
      ->needs(trips);
  app.add_option("--dump", options.dump_folder, "A folder for scenarios of the trips that fail")
      ->needs(trips);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (options.only_trips)
    return test::run_trips(options.seed, options.levels, options.threads, options.dump_folder) ? 0 : 1;
  const auto start = std::chrono::steady_clock::now();
  const Tally tally = run_seeds(options);
  print(tally, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return tally.faults.empty() ? 0 : 1;
}

}  // namespace
}  // namespace throng::soak

int main(int count, char** arguments) try {
  return throng::soak::run(count, arguments);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
