// How the cost of a character-step changes with the crowd and with the threads, and what bounds it.
#include "bench/report/parts.h"
#include "tools/simulation/spawner.h"

namespace throng::bench {
namespace {

// Long enough to reach full speed, and for a large crowd to fill the cells.
constexpr std::uint64_t kUntimedTicks = 20;

Section by_count(const Brief& brief, const std::string& name,
                 const std::function<tools::Scenario(std::size_t)>& with) {
  // The two largest crowds are compared, so they run the same ticks.
  constexpr std::uint64_t kFewTicks = 40, kManyTicks = 300, kTurns = 4;
  std::vector<Entry> entries;
  for (std::size_t count = 100; count <= kMillion; count *= 10)
    entries.push_back(
        warmed(name, with(brief.sized(count)), kUntimedTicks, count > kCrowd ? kFewTicks : kManyTicks));
  const std::vector<Outcome> runs = take_turns(entries, kTurns);
  std::vector<Row> rows{{"Characters on " + name, "Ticks timed", "ns a character-step"}};
  for (const Outcome& run : runs)
    rows.push_back(
        {count_text(run.characters), count_text(run.tick_seconds.size() - kUntimedTicks), time_text(run)});
  return {table(rows, 0),
          {{"Cost a head among 1,000,000 over 100,000: " + name, over(runs.back(), runs[runs.size() - 2]),
            Target::kAtMost, 1.25}}};
}

}  // namespace

// The level stays the same size, and those beyond the scenario's own are scattered over it.
Section measure_counts(Brief& brief) {
  Subject& subject = brief.subjects[0];
  return by_count(brief, markdown_text(subject.name()),
                  [&](std::size_t count) { return subject.with(count); });
}

Section measure_million(Brief& brief) {
  return by_count(brief, "collide-walk", [](std::size_t count) { return plaza("collide-walk", count); });
}

Section measure_placing(Brief& brief) {
  const std::size_t count = brief.sized(kMillion);
  const tools::Scenario scenario = passing_crowd(town(), count, kRunSpeed);
  World world;
  must(world.create(throng_default_world_def()));
  const tools::LiveLevel level(world, scenario);
  const double seconds = seconds_of([&] {
    jobs::Peers nobody_else;
    tools::Spawner(world, level, scenario, nobody_else).place(scenario.groups[0]);
  });
  return {table(
      {{"Placed at random in the town", "Threads", "s"},
       {count_text(count), count_text(info_for(throng_default_world_def()).threads), figure_text(seconds)}},
      0)};
}

Section measure_threads(Brief& brief) {
  constexpr std::uint64_t kTicks = 60, kTurns = 6;
  const std::uint32_t cores = info_for(throng_default_world_def()).threads;
  std::vector<Row> rows{{"Crowd", "Threads", "ns a character-step", "Speed over one thread"}};
  std::vector<Target> targets;
  for (const Entry& kind : both_kinds(brief, kMillion / 10)) {
    std::vector<Entry> entries;
    for (std::uint32_t threads = 1; threads < 2 * cores; threads *= 2)
      entries.push_back(
          warmed(kind.name, kind.scenario, kUntimedTicks, kTicks, threaded_rung(std::min(threads, cores))));
    const std::vector<Outcome> runs = take_checked_turns(entries, kTurns);
    for (std::size_t i = 0; i < runs.size(); ++i)
      rows.push_back({kind.name, count_text(entries[i].rung.def.threads), time_text(runs[i]),
                      figure_text(over(runs[0], runs[i]))});
    if (cores > 1 && targets.empty())
      targets.push_back(
          {"Speed of two threads over one: " + kind.name, over(runs[0], runs[1]), Target::kAtLeast, 1.85});
  }
  return {table(rows), targets};
}

// The share of the steps' time that is spent outside the host's parallel_for, whose work one worker does.
// The world is stepped here, since a Simulation's tick also makes other calls that use the threads.
Section measure_serial_share(Brief& brief) {
  // Enough to take in work that comes only now and then, such as sorting the store.
  constexpr std::uint64_t kTicks = 256;
  double parallel = 0;  // s
  throng_world_def def = throng_default_world_def();
  def.threads = 32;
  def.parallel_for_context = &parallel;
  def.parallel_for = [](void* seconds, throng_job job, void* job_context, std::size_t count) {
    *static_cast<double*>(seconds) += seconds_of([&] { job(job_context, 0, count, 0); });
  };
  std::vector<Row> rows{{"Crowd", "Mean tick, ms", "Serial part, µs"}};
  std::vector<Target> targets;
  for (const Entry& kind : both_kinds(brief, 30'000)) {
    tools::Simulation simulation(kind.scenario, def);
    tools::Controller controller(kind.scenario, kind.scenario.groups[0]);
    double whole = 0, serial = 0;
    for (std::uint64_t tick = 0; tick < kUntimedTicks + kTicks; ++tick) {
      controller.drive(simulation.world(), simulation.characters(), tick, 0);
      parallel = 0;
      const double taken = seconds_of([&] { must(simulation.world().step(1 / kind.scenario.tick_rate)); });
      if (tick < kUntimedTicks) continue;
      whole += taken;
      serial += taken - parallel;
    }
    rows.push_back({kind.name, figure_text(whole / kTicks * 1e3), figure_text(serial / kTicks * 1e6)});
    targets.push_back(
        {"Serial share of a tick, in per cent: " + kind.name, 100 * serial / whole, Target::kUnder, 1});
  }
  return {table(rows), targets};
}

// Walkers who meet almost nothing could cost as little as streaming their state through the core. That limit
// is the time to read and write back a snapshot's worth of bytes in one plain loop.
Section measure_bandwidth(Brief& brief) {
  const std::size_t count = brief.sized(kMillion / 2);
  const tools::Scenario scenario = plaza("pass-walk", count);
  const Outcome run = take_turns({warmed("plaza", scenario, kUntimedTicks, 10)}, 1)[0];
  tools::Simulation simulation(scenario, tuned_rung().def);
  World::Bytes state;
  must(simulation.world().save(state));
  std::vector<std::uint64_t> words(state.size() / sizeof(std::uint64_t));
  const auto stream = [&] {
    for (std::uint64_t& word : words) ++word;
    asm volatile("" : : "r"(words.data()) : "memory");  // or the compiler may drop the pass
  };
  const double limit = std::min({seconds_of(stream), seconds_of(stream), seconds_of(stream)}) * 1e9 /
                       static_cast<double>(count);
  return {table({{"Characters", "State, bytes each", "Streaming it, ns", "A step, ns", "Step / streaming"},
                 {count_text(count), count_text(state.size() / count), figure_text(limit), time_text(run),
                  figure_text(run.nanoseconds / limit)}},
                0),
          {{"A step over streaming its state", run.nanoseconds / limit, Target::kAtMost, 2}}};
}

}  // namespace throng::bench
