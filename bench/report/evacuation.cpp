// What pedestrians' travel-time fields do to the evenness of ticks, and how quickly a stadium is simulated.
#include <numeric>

#include "bench/report/parts.h"
#include "bench/report/stadium.h"
#include "bench/report/tick_times.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/simulation.h"

namespace throng::bench {
namespace {

constexpr std::size_t kStadium = 100'000;

// Of each tick, until everyone is out or `most_ticks` have passed.
std::vector<double> seconds_of_ticks(tools::Simulation& simulation, std::uint64_t most_ticks) {
  std::vector<double> seconds;
  while (simulation.ticks_done() < most_ticks && !simulation.measures().evacuation_time())
    seconds.push_back(cpu_seconds_of([&] { simulation.tick(); }));
  return seconds;
}

throng_world_def on_one_thread() { return tools::world_def_for(THRONG_BACKEND_AUTO, 1); }

Section measure_evenness(const Brief& brief) {
  constexpr int kRuns = 3;
  constexpr std::uint64_t kTicks = 200;
  const std::vector<std::pair<std::string, tools::Scenario>> scenes{
      {"pedestrians, " + count_text(brief.sized(kCrowd)), plaza("pedestrians", brief.sized(kCrowd))},
      {"stadium, " + count_text(brief.sized(kCrowd)), stadium(brief.sized(kCrowd))}};
  std::vector<Row> rows{{"Scene", "First tick, ms", "Median of the rest, ms", "Worst, ms"}};
  std::vector<Target> targets;
  for (const auto& [name, scenario] : scenes) {
    LeastTimes times;
    for (int run = 0; run < kRuns; ++run) {
      tools::Simulation simulation(scenario, on_one_thread());
      const std::vector<double> seconds = seconds_of_ticks(simulation, kTicks);
      times.add(seconds, simulation.state_hash());
    }
    const std::vector<double> rest(times.seconds().begin() + 1, times.seconds().end());
    const double median = percentile(rest, 50), worst = percentile(rest, 100);
    rows.push_back(
        {name, figure_text(1e3 * times.seconds()[0]), figure_text(1e3 * median), figure_text(1e3 * worst)});
    targets.push_back({"Worst tick over the median: " + name, worst / median, Target::kAtMost, 2});
  }
  return {table(rows), targets};
}

Section measure_stadium(std::size_t count) {
  const tools::Scenario scenario = stadium(count);
  tools::Simulation simulation(scenario, on_one_thread());
  const std::vector<double> seconds = seconds_of_ticks(simulation, tools::tick_count(scenario));
  if (!simulation.measures().evacuation_time()) throw std::runtime_error("the stadium did not empty");
  const double spent = std::accumulate(seconds.begin(), seconds.end(), 0.0);
  return {
      table({{"A stadium empties", "Simulated, s", "Taken, s", "Simulated over taken", "ns a character-step"},
             {count_text(count) + " pedestrians", figure_text(simulation.time()), figure_text(spent),
              figure_text(simulation.time() / spent),
              figure_text(1e9 * spent / static_cast<double>(simulation.character_steps()))}})};
}

}  // namespace

Section measure_evacuation(Brief& brief) {
  return joined({measure_evenness(brief), measure_stadium(brief.sized(kStadium))});
}

}  // namespace throng::bench
