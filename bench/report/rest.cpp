// A crowd that stands still, beside the same crowd wandering.
#include "bench/report/parts.h"

namespace throng::bench {

Section measure_rest(Brief& brief) {
  constexpr std::uint64_t kWarmUpTicks = 60, kTicks = 120, kTurns = 4;
  Subject& subject = brief.subjects[0];
  const std::size_t count = brief.sized(subject.count());
  std::vector<Row> rows{{crowd_text(subject, count), "Moving", "At rest", "At rest / moving"}};
  Figures figures;
  for (const bool collides : {false, true}) {
    tools::Scenario moving = subject.with(count, kWarmUpTicks + kTicks);
    moving.profiles[moving.groups[0].profile].collide_characters = collides;
    tools::Scenario resting = moving;
    resting.groups[0].wander_seed.reset();
    const std::vector<Outcome> runs = take_turns({{subject.name(), moving, tuned_rung(), kWarmUpTicks},
                                                  {subject.name(), resting, tuned_rung(), kWarmUpTicks}},
                                                 kTurns);
    const double ratio = runs[1].nanoseconds / runs[0].nanoseconds;
    rows.push_back({collides ? "Colliding with each other" : "Passing through each other", time_text(runs[0]),
                    time_text(runs[1]), figure_text(ratio)});
    figures[collides ? Target::kRestCostColliding : Target::kRestCost] = {ratio, crowd_text(subject, count)};
  }
  return {table(rows), {}, figures};
}

}  // namespace throng::bench
