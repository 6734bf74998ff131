// Crowds that pass through themselves, beside the peers and Throng's slower rungs.
#include "bench/report/artwork.h"
#include "bench/report/parts.h"
#include "bench/report/tick_times.h"

namespace throng::bench {
namespace {

constexpr std::uint64_t kTicksPerTurn = 50;

std::vector<Outcome> take_whole_turns(const std::vector<Entry>& entries) {
  return take_checked_turns(entries,
                            (tools::tick_count(entries[0].scenario) + kTicksPerTurn - 1) / kTicksPerTurn);
}

struct Match {
  double nanoseconds;  // Throng's
  double ratio;        // Jolt's time over that; 1 without Jolt
};

// Adds a row for the two.
Match beside_jolt(std::vector<Row>& rows, const Entry& ours, tools::Scenario for_jolt) {
  for_jolt.duration = ours.scenario.duration;
  std::vector<Entry> entries{ours};
  if (const auto jolt = jolt_peer()) entries.push_back({ours.name, for_jolt, jolt->rung});
  const std::vector<Outcome> runs = take_whole_turns(entries);
  const double ratio = over(runs.back(), runs[0]);
  rows.push_back(runs.size() > 1 ? Row{ours.name, time_text(runs[1]), time_text(runs[0]), figure_text(ratio)}
                                 : Row{ours.name, "", time_text(runs[0]), ""});
  return {runs[0].nanoseconds, ratio};
}

}  // namespace

// Only the peers run a sample. Ours cost more a head in a small crowd, which shares fewer cells.
Section measure_ladder(Brief& brief) {
  constexpr std::size_t kBulletThinning = 8;  // it is several times slower than Jolt
  std::vector<Row> rows{{"Scenario", "Characters", "Reference", "+ cells", "+ SIMD", "+ threads"}};
  std::vector<std::pair<Rung, std::size_t>> columns;  // with the most characters that each runs
  for (const Rung& rung : throng_rungs()) columns.emplace_back(rung, SIZE_MAX);
  const auto add_peer = [&](const std::optional<Peer>& peer, std::size_t sample) {
    if (!peer) return;
    columns.emplace_back(peer->rung, brief.sized(sample));
    rows[0].push_back(peer->rung.name + ", at most " + count_text(brief.sized(sample)));
  };
  add_peer(bullet_peer(), (brief.sample + kBulletThinning - 1) / kBulletThinning);
  add_peer(jolt_peer(), brief.sample);

  std::vector<std::vector<double>> ratios(columns.size());  // each time over the tuned rung's
  for (Subject& subject : brief.subjects) {
    const std::size_t count = brief.sized(subject.count());
    std::vector<Entry> entries;
    entries.reserve(columns.size());
    for (const auto& [rung, most] : columns)
      entries.push_back({subject.name(), subject.with(std::min(count, most)), rung});
    const std::vector<Outcome> runs = take_whole_turns(entries);
    rows.push_back({markdown_text(subject.name()), count_text(count)});
    for (std::size_t i = 0; i < runs.size(); ++i) {
      // Our rungs all do the same work, which the first shows.
      const bool repeats = i > 0 && runs[i].state_hash.has_value();
      rows.back().push_back(repeats ? figure_text(runs[i].nanoseconds) : time_text(runs[i]));
      ratios[i].push_back(over(runs[i], median_run(runs, tuned_rung().name)));
    }
  }
  rows.push_back({"Time over SIMD's, geometric mean", ""});
  for (const std::vector<double>& column : ratios)
    rows.back().push_back("**" + figure_text(geometric_mean(column)) + "**");

  Section section{
      table(rows),
      {{"Speed over the reference's, geometric mean", geometric_mean(ratios[0]), Target::kAtLeast, 8}}};
  if (!jolt_peer()) return section;
  section.targets.push_back(
      {"Speed over Jolt's, geometric mean", geometric_mean(ratios.back()), Target::kAtLeast, 30});
  section.targets.push_back(
      {"Speed over Jolt's, least", std::ranges::min(ratios.back()), Target::kAtLeast, 12});
  section.chart_title = "Jolt's time over Throng's, passing through each other";
  for (std::size_t i = 0; i < brief.subjects.size(); ++i)
    section.bars.push_back({brief.subjects[i].name(), ratios.back()[i]});
  return section;
}

// The first 100 characters of each scenario, from a cold start.
Section measure_small_worlds(Brief& brief) {
  if (!jolt_peer()) return {"This build has no Jolt to compare with.\n"};
  std::vector<Row> rows{{"100 characters", "Jolt", "Throng", "Jolt / Throng"}};
  std::vector<double> ratios;
  for (Subject& subject : brief.subjects) {
    const tools::Scenario scenario = subject.with(100);
    ratios.push_back(
        beside_jolt(rows, {markdown_text(subject.name()), scenario, tuned_rung()}, scenario).ratio);
  }
  return {table(rows),
          {{"Speed over Jolt's with 100 characters: " + rows[1][0], ratios[0], Target::kAtLeast, 8},
           {"Speed over Jolt's with 100 characters, geometric mean", geometric_mean(ratios), Target::kAtLeast,
            8}}};
}

// The same hills, cut ever more finely under the same runners, from a cold start.
Section measure_triangles(Brief& brief) {
  const std::size_t count = brief.sized(kCrowd),
                    sample = std::min(brief.sized((brief.sample + 1) / 2), count);
  std::vector<Row> rows{
      {"Triangles", "Jolt, " + count_text(sample), "Throng, " + count_text(count), "Jolt / Throng"}};
  for (const int squares : {16, 50, 160, 500}) {
    const tools::Body level = hills(squares);
    Subject subject(count_text(level.shape->mesh.triangle_count()), passing_crowd(level, count, kRunSpeed));
    beside_jolt(rows, warmed(subject.name(), subject.with(count), 0, 120), subject.with(sample));
  }
  return {table(rows, 0)};
}

Section measure_detail(Brief& brief) {
  std::vector<Row> rows{{"Level", "Jolt", "Throng", "Jolt / Throng"}};
  const auto compare = [&](const std::string& name, const tools::Body& level, float speed, std::size_t count,
                           std::size_t sample) {
    constexpr std::uint64_t kTicks = 240;
    tools::Scenario scenario = passing_crowd(level, brief.sized(count), speed);
    scenario.groups[0].spawn_box = {{-1e5, -1e5, -5}, {1e5, 1e5, 20}};
    Subject subject(name + ", " + count_text(level.shape->mesh.triangle_count()) + " triangles", scenario);
    return beside_jolt(rows, warmed(subject.name(), subject.with(subject.count()), 0, kTicks),
                       subject.with(std::min(brief.sized(sample), subject.count())));
  };
  const tools::Body rooms = furnished_rooms(8);
  compare("Walking in rooms", rooms, kWalkSpeed, kCrowd, brief.sample / 2);
  compare("Running in rooms", rooms, kRunSpeed, kCrowd, brief.sample / 2);
  const auto [nanoseconds, ratio] =
      compare("Walking on a scan", scanned_floor(static_cast<int>(60 + brief.sized(540))), kWalkSpeed, 1000,
              brief.sample / 20);
  std::vector<Target> targets{{"µs a step on the scan", nanoseconds / 1e3, Target::kAtMost, 10}};
  if (jolt_peer()) targets.push_back({"Speed over Jolt's on the scan", ratio, Target::kAtLeast, 1});
  return {table(rows), targets};
}

// The CPU times of one thread, with the writing of input. The first tick also fills cells and sorts the
// store.
Section measure_ticks(Brief& brief) {
  constexpr std::ptrdiff_t kWarmUpTicks = 60, kTicks = 600;
  std::vector<Row> rows{
      {"Scenario", "Characters", "Median, ms", "99th percentile, ms", "Worst, ms", "First, ms"}};
  Target slow{"99th-percentile tick over the median, worst", 0, Target::kAtMost, 1.5};
  Target first{"First tick over the median, worst", 0, Target::kAtMost, 10};
  const Rung by_cpu_time =
      tuned_rung([](tools::Simulation& simulation) { return cpu_seconds_of([&] { simulation.tick(); }); });
  for (Subject& subject : brief.subjects) {
    const Outcome run = take_turns({warmed(subject.name(), subject.with(brief.sized(subject.count())),
                                           kWarmUpTicks, kTicks, by_cpu_time)},
                                   1)[0];
    const std::vector<double> warm(run.tick_seconds.begin() + kWarmUpTicks, run.tick_seconds.end());
    rows.push_back({markdown_text(subject.name()), count_text(run.characters)});
    for (const double seconds :
         {percentile(warm, 50), percentile(warm, 99), percentile(warm, 100), run.tick_seconds[0]})
      rows.back().push_back(figure_text(seconds * 1e3));
    slow.value = std::max(slow.value, percentile(warm, 99) / percentile(warm, 50));
    first.value = std::max(first.value, run.tick_seconds[0] / percentile(warm, 50));
  }
  return {table(rows), {slow, first}};
}

}  // namespace throng::bench
