// The share of a tick that more cores cannot shorten: the time that it spends outside the host's
// parallel-for.
#include <chrono>

#include "bench/report/parts.h"
#include "tools/simulation/engine_calls.h"

namespace throng::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint32_t kWorkers = 32;
// Enough ticks to take in work that comes only now and then, such as sorting the store.
constexpr std::uint64_t kSkippedTicks = 10, kTimedTicks = 256;

struct Times {
  std::chrono::duration<double> whole{}, parallel{};
};

// One worker does it all, so that the times are those of one core.
void timed_parallel_for(void* context, throng_job job, void* job_context, std::size_t count) {
  const Clock::time_point start = Clock::now();
  job(job_context, 0, count, 0);
  *static_cast<Clock::duration*>(context) += Clock::now() - start;
}

// The world is stepped here, since a Simulation's tick also makes other calls that use the threads.
Times time_steps(const tools::Scenario& scenario) {
  Clock::duration in_callback{};
  throng_world_def def = throng_default_world_def();
  def.threads = kWorkers;
  def.parallel_for = timed_parallel_for;
  def.parallel_for_context = &in_callback;
  tools::Simulation simulation(scenario, def);
  tools::Controller controller(scenario.groups[0]);
  Times times;
  for (std::uint64_t tick = 0; tick < kSkippedTicks + kTimedTicks; ++tick) {
    if (tick == kSkippedTicks) times = {};
    controller.drive(simulation.world(), simulation.characters(), tick,
                     static_cast<double>(tick) / scenario.tick_rate);
    in_callback = {};
    const Clock::time_point start = Clock::now();
    tools::must(simulation.world().step(1 / scenario.tick_rate));
    times.whole += Clock::now() - start;
    times.parallel += in_callback;
  }
  return times;
}

}  // namespace

Section measure_serial_share(Brief& brief) {
  constexpr std::size_t kCount = 30'000;
  Subject& subject = brief.subjects[0];
  const std::size_t count = brief.sized(kCount);
  std::vector<Row> rows{{crowd_text(subject, count), "Mean tick, ms", "Serial part, µs", "Serial share"}};
  Figures figures;
  for (const bool has_grid : {false, true}) {
    tools::Scenario scenario = subject.with(count, kSkippedTicks + kTimedTicks);
    scenario.profiles[scenario.groups[0].profile].collide_characters = has_grid;
    const Times times = time_steps(scenario);
    const double tick = times.whole.count() / kTimedTicks;
    const double share = 1 - times.parallel / times.whole;
    rows.push_back({has_grid ? "Colliding, with the crowd grid" : "Passing through each other",
                    figure_text(tick * 1e3), figure_text(tick * share * 1e6),
                    figure_text(100 * share) + "%"});
    figures[has_grid ? Target::kSerialShareWithGrid : Target::kSerialShare] = {100 * share, rows[0][0]};
  }
  return {table(rows), {}, figures};
}

}  // namespace throng::bench
