// How evenly the time falls on ticks.
#include "bench/report/parts.h"
#include "bench/report/statistics.h"

namespace throng::bench {

Section measure_ticks(Brief& brief) {
  constexpr std::ptrdiff_t kWarmUpTicks = 60, kTicks = 600;
  std::vector<Row> rows{{"Scenario", "Characters", "Median, ms", "99th percentile, ms", "Worst, ms",
                         "First, ms", "99th / median", "First / median"}};
  Chart chart{Chart::Kind::kBars, "99th-percentile tick over the median"};
  Figures worst;
  for (Subject& subject : brief.subjects) {
    const std::size_t count = brief.sized(subject.count());
    const tools::Scenario scenario = subject.with(count, kWarmUpTicks + kTicks);
    const std::unique_ptr<Crowd> crowd = tuned_rung().start(scenario);
    std::vector<double> milliseconds(kWarmUpTicks + kTicks);
    for (double& tick : milliseconds) tick = crowd->tick() * 1e3;

    const std::vector<double> warm(milliseconds.begin() + kWarmUpTicks, milliseconds.end());
    const double median = percentile(warm, 50);
    const double slow = percentile(warm, 99);
    const double first = milliseconds[0];
    Row& row = rows.emplace_back(Row{markdown_text(subject.name()), tools::count_text(count)});
    for (const double value : {median, slow, percentile(warm, 100), first, slow / median, first / median})
      row.push_back(figure_text(value));
    chart.points.push_back({subject.name(), slow / median});
    const auto keep_worst = [&](Target target, double ratio) {
      if (ratio > worst[target].value) worst[target] = {ratio, row[0]};
    };
    keep_worst(Target::kSlowTick, slow / median);
    keep_worst(Target::kFirstTick, first / median);
  }
  return {table(rows), chart, worst};
}

}  // namespace throng::bench
