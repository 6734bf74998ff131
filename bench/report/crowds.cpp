// Crowds that collide: beside their peers, at rest, and in a heap.
#include "bench/report/parts.h"

namespace throng::bench {
namespace {

// Throng's run comes first.
std::string headline_of(const std::vector<Outcome>& runs) {
  std::string text = "On one thread of " + markdown_text(cpu_name()) + ", " + count_text(runs[0].characters) +
                     " walkers who collide take **" + figure_text(runs[0].nanoseconds) +
                     " ns each** for a step.\n";
  for (const Outcome& peer : std::span(runs).subspan(1))
    text += peer.rung + " takes " + figure_text(over(peer, runs[0])) + " times as long.\n";
  return text;
}

}  // namespace

Section measure_crowds(Brief& brief) {
  constexpr std::uint64_t kTicks = 180, kTurns = 6;  // the peers would take minutes over the whole scenes
  const std::size_t count = brief.sized(kCrowd);
  std::vector<Row> rows{{"Scene", "Throng", "Jolt", "DetourCrowd", "Jolt / Throng", "DetourCrowd / Throng"}};
  std::vector<Bar> bars;
  std::string headline;
  for (const std::string scene : kPlazaScenes) {
    std::vector<Entry> entries{warmed(scene, plaza(scene, count), 0, kTicks)};
    const tools::Scenario scenario = entries[0].scenario;
    entries[0].rung.name = "Throng";
    // Jolt does not avoid, and neither peer animates.
    if (const auto jolt = jolt_peer(); jolt && !scenario.profiles[0].avoidance)
      entries.push_back({scene, scenario, jolt->rung});
    if (!scenario.profiles[0].foot_ik) entries.push_back({scene, scenario, detour_peer().rung});
    const std::vector<Outcome> runs = take_turns(entries, kTurns);
    if (scene == "collide-walk") headline = headline_of(runs);
    rows.emplace_back(rows[0].size())[0] = scene;
    for (const Outcome& run : runs) {
      const auto column = static_cast<std::size_t>(std::ranges::find(rows[0], run.rung) - rows[0].begin());
      rows.back()[column] = time_text(run);
      if (column > 1) rows.back()[column + 2] = "**" + figure_text(over(run, runs[0])) + "**";
      bars.push_back({column > 1 ? run.rung : scene + ": Throng", run.nanoseconds, column > 1});
    }
  }
  const std::string caption =
      count_text(count) + " characters, on one thread of " + markdown_text(cpu_name());
  return {caption + ":\n\n" + table(rows), {}, "Nanoseconds a character-step, colliding", bars, headline};
}

Section measure_rest(Brief& brief) {
  constexpr std::uint64_t kWarmUpTicks = 60, kTicks = 240, kTurns = 4;
  const std::size_t count = brief.sized(kCrowd);
  std::vector<Row> rows{{count_text(count) + " characters", "Moving", "At rest", "All but one at rest",
                         "At rest / moving", "All but one / moving"}};
  std::vector<Target> targets;
  const auto compare = [&](const std::string& name, const tools::Scenario& moving) {
    tools::Scenario resting = moving;
    resting.groups[0].wander_seed.reset();
    tools::Scenario stirred = resting;
    --stirred.groups[0].count;
    stirred.groups.emplace_back(moving.groups[0]).count = 1;
    const std::vector<Outcome> runs =
        take_turns({warmed(name, moving, kWarmUpTicks, kTicks), warmed(name, resting, kWarmUpTicks, kTicks),
                    warmed(name, stirred, kWarmUpTicks, kTicks)},
                   kTurns);
    rows.push_back({name, time_text(runs[0]), time_text(runs[1]), time_text(runs[2]),
                    figure_text(over(runs[1], runs[0])), figure_text(over(runs[2], runs[0]))});
    targets.push_back({"Cost at rest over moving: " + name, over(runs[1], runs[0]), Target::kAtMost, 0.1});
  };
  compare("collide-walk", plaza("collide-walk", count));
  tools::Scenario runners = passing_crowd(town(), count, kRunSpeed);
  compare("town-run", runners);
  runners.profiles[0].collide_characters = true;
  compare("town-run, colliding", runners);
  return {table(rows), targets};
}

// The first ticks of collide-walk, as it is and with everyone starting on one spot.
Section measure_heap(Brief& brief) {
  constexpr std::uint64_t kTicks = 120, kTurns = 4;
  const tools::Scenario spread = plaza("collide-walk", brief.sized(kCrowd));
  tools::Scenario heap = spread;
  heap.groups[0].places.assign(heap.groups[0].count, {0, 0, 2});
  std::vector<Row> rows{{count_text(heap.groups[0].count) + " walkers", "ns a character-step",
                         "Median tick, ms", "Worst tick, ms"}};
  for (const Outcome& run : take_turns(
           {warmed("Spread out", spread, 0, kTicks), warmed("On one spot", heap, 0, kTicks)}, kTurns)) {
    rows.push_back({run.scenario, time_text(run), figure_text(percentile(run.tick_seconds, 50) * 1e3),
                    figure_text(percentile(run.tick_seconds, 100) * 1e3)});
  }
  return {table(rows)};
}

}  // namespace throng::bench
