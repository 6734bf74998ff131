#include "tests/soak/trips/run.h"

#include <atomic>
#include <filesystem>
#include <fstream>
#include <future>
#include <iomanip>
#include <iostream>
#include <mutex>

#include "tests/soak/trips/report.h"

namespace throng::test {
namespace {

void dump_failures(const Trial& trial, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  const std::filesystem::path path = folder / ("trips-" + std::to_string(trial.seed) + ".json");
  std::ofstream file(path);
  file << scenario_of(trial.site, trial.failures) << std::flush;
  if (!file) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace

bool run_trips(std::uint64_t first_seed, std::uint64_t seeds, unsigned threads, const std::string& folder) {
  std::atomic<std::uint64_t> begun = 0;
  std::mutex mutex;
  std::size_t trips = 0, failures = 0;
  const auto work = [&] {
    for (std::uint64_t i = begun++; i < seeds; i = begun++) {
      const Trial trial = run_trial(first_seed + i);
      if (!folder.empty() && !trial.failures.empty()) dump_failures(trial, folder);
      const std::scoped_lock lock(mutex);
      trips += trial.trip_count;
      failures += trial.failures.size();
      std::cout << describe_failures(trial) << std::flush;
    }
  };
  std::vector<std::future<void>> workers(threads);
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();

  const double share = static_cast<double>(trips - failures) / static_cast<double>(trips);
  std::cout << trips - failures << " of " << trips << " trips arrived (" << std::fixed << std::setprecision(2)
            << 100 * share << "%) in " << seeds << " levels\n";
  if (failures > 0) std::cout << "Replay one with --trips --seed S --levels 1 --dump FOLDER\n";
  return share >= kLeastTripShare;
}

}  // namespace throng::test
