// Throng beside its peers and its own slower rungs, on every scenario, from a cold start.
#include <set>

#include "bench/report/parts.h"
#include "bench/report/peers.h"
#include "bench/report/statistics.h"
#include "tools/ladder/machine.h"

namespace throng::bench {
namespace {

constexpr std::uint64_t kTicksPerTurn = 50;
constexpr std::size_t kSmallWorld = 100;
constexpr std::size_t kBulletThinning = 8;  // it is several times slower than Jolt

std::uint64_t turns_for(const Subject& subject) {
  return (subject.ticks() + kTicksPerTurn - 1) / kTicksPerTurn;
}

struct Column {
  std::string heading;
  Rung rung;
  std::size_t most_characters = SIZE_MAX;
  std::vector<double> over_tuned{};  // its time, in each scenario
};

// Only the peers run a sample. Ours cost more a head in a small crowd, which shares fewer cells and is not
// sorted.
std::vector<Column> ladder_columns(const Brief& brief) {
  const std::size_t sample = brief.sized(brief.sample);
  const std::vector<Rung> rungs = throng_rungs();
  std::vector<Column> columns;
  if (const auto peer = bullet_peer())
    columns.push_back({"Bullet", peer->rung, (sample + kBulletThinning - 1) / kBulletThinning});
  if (const auto peer = jolt_peer()) columns.push_back({"Jolt", peer->rung, sample});
  columns.insert(columns.end(),
                 {{"Reference", rungs[0]},
                  {"+ cells", rungs[1]},
                  {"+ SIMD", rungs[2]},
                  {"+ threads (" + std::to_string(info_for(rungs[3].def).threads) + ")", rungs[3]}});
  return columns;
}

// One outcome for each column.
std::vector<Outcome> climb(const Brief& brief, Subject& subject, const std::vector<Column>& columns) {
  std::vector<Entry> entries;
  for (const Column& column : columns) {
    const std::size_t count = std::min(brief.sized(subject.count()), column.most_characters);
    entries.push_back({subject.name(), subject.with(count, subject.ticks()), column.rung});
  }
  return take_checked_turns(entries, turns_for(subject));
}

Figure mean_of(const std::vector<double>& ratios) {
  return {geometric_mean(ratios),
          ratios.size() == 1 ? "1 scenario" : std::to_string(ratios.size()) + " scenarios"};
}

Chart bars_by_scenario(const Brief& brief, const std::string& title, const std::vector<double>& values) {
  Chart chart{Chart::Kind::kBars, title};
  for (std::size_t i = 0; i < values.size(); ++i)
    chart.points.push_back({brief.subjects[i].name(), values[i]});
  return chart;
}

// Those that the tuned rung's speed is given over: Jolt if it is here, then the reference.
std::vector<const Column*> yardsticks_in(const std::vector<Column>& columns) {
  std::vector<const Column*> yardsticks;
  for (const Column& column : columns) {
    if (column.heading == "Jolt" || column.heading == "Reference") yardsticks.push_back(&column);
  }
  return yardsticks;
}

}  // namespace

Section measure_ladder(Brief& brief) {
  std::vector<Column> columns = ladder_columns(brief);
  const std::vector<const Column*> yardsticks = yardsticks_in(columns);
  std::vector<Row> rows{{"Scenario"}};
  Row means{"Time over SIMD's, geometric mean"};
  std::vector<std::set<std::size_t>> counts(columns.size());
  for (Subject& subject : brief.subjects) {
    const std::vector<Outcome> runs = climb(brief, subject, columns);
    const double tuned = median_run(runs, tuned_rung().name).nanoseconds;
    Row& row = rows.emplace_back(Row{markdown_text(subject.name())});
    for (std::size_t i = 0; i < columns.size(); ++i) {
      row.push_back(time_text(runs[i]));
      columns[i].over_tuned.push_back(runs[i].nanoseconds / tuned);
      counts[i].insert(runs[i].characters);
    }
    for (const Column* yardstick : yardsticks) row.push_back(figure_text(yardstick->over_tuned.back()));
  }
  Row sizes{"Characters"};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    rows[0].push_back(columns[i].heading);
    means.push_back(figure_text(geometric_mean(columns[i].over_tuned)));
    sizes.push_back(tools::count_text(*counts[i].begin()));
    if (counts[i].size() > 1) sizes.back() += " to " + tools::count_text(*counts[i].rbegin());
  }
  for (const Column* yardstick : yardsticks) {
    rows[0].push_back(yardstick->heading + " / SIMD");
    means.push_back("**" + figure_text(geometric_mean(yardstick->over_tuned)) + "**");
    sizes.emplace_back();
  }
  rows.insert(rows.end(), {means, sizes});

  const std::vector<double>& ratios = yardsticks[0]->over_tuned;
  Section section{
      table(rows),
      bars_by_scenario(brief, yardsticks[0]->heading + "'s time over Throng's, on one thread", ratios),
      {{Target::kOverReference, mean_of(yardsticks.back()->over_tuned)}}};
  if (jolt_peer()) {
    const auto least = static_cast<std::size_t>(std::ranges::min_element(ratios) - ratios.begin());
    section.figures[Target::kMeanOverJolt] = mean_of(ratios);
    section.figures[Target::kLeastOverJolt] = {ratios[least], markdown_text(brief.subjects[least].name())};
  }
  return section;
}

Section measure_small_worlds(Brief& brief) {
  const std::optional<Peer> jolt = jolt_peer();
  if (!jolt) return {"This build has no Jolt to compare with.\n"};
  std::vector<Row> rows{{"Scenario", "Jolt", "Throng", "Jolt / Throng"}};
  std::vector<double> ratios;
  for (Subject& subject : brief.subjects) {
    const tools::Scenario scenario = subject.with(kSmallWorld, subject.ticks());
    const std::vector<Outcome> runs =
        take_turns({{subject.name(), scenario, jolt->rung}, {subject.name(), scenario, tuned_rung()}},
                   turns_for(subject));
    ratios.push_back(runs[0].nanoseconds / runs[1].nanoseconds);
    rows.push_back(
        {markdown_text(subject.name()), time_text(runs[0]), time_text(runs[1]), figure_text(ratios.back())});
  }
  Figure mean = mean_of(ratios);
  rows.push_back({"Geometric mean", "", "", "**" + figure_text(mean.value) + "**"});
  return {table(rows),
          {},
          {{Target::kSmallOverJolt, {ratios[0], markdown_text(brief.subjects[0].name())}},
           {Target::kSmallMeanOverJolt, std::move(mean)}}};
}

}  // namespace throng::bench
