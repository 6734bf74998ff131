// The parts of the report. Each measures one thing, and gives its tables.
#pragma once

#include <sstream>

#include "bench/peer_crowd.h"
#include "bench/report/chart.h"
#include "bench/report/markdown.h"
#include "bench/report/scenes.h"
#include "bench/report/statistics.h"
#include "tools/ladder/machine.h"
#include "tools/ladder/outcome.h"
#include "tools/simulation/engine_calls.h"

namespace throng::bench {

using tools::count_text;
using tools::must;

// What to measure.
struct Brief {
  std::vector<Subject> subjects;
  std::size_t sample = 1000;  // how many of a crowd Jolt runs in the ladder
  std::size_t shrink = 1;     // above 1 for a quick trial

  // A plaza for fewer than 16 would be mostly wall.
  [[nodiscard]] std::size_t sized(std::size_t count) const {
    return std::max(count / shrink, std::min<std::size_t>(count, 16));
  }
};

struct Section {
  std::string markdown;
  std::vector<Target> targets{};
  std::string chart_title{};
  std::vector<Bar> bars{};
  std::string headline{};  // for the README
};

// Their tables one below another, and all their targets.
inline Section joined(const std::vector<Section>& sections) {
  Section all;
  for (const Section& each : sections) {
    all.markdown += (all.markdown.empty() ? "" : "\n") + each.markdown;
    all.targets.insert(all.targets.end(), each.targets.begin(), each.targets.end());
  }
  return all;
}

using Measure = Section(Brief&);
Measure measure_crowds, measure_rest, measure_single, measure_million, measure_heap, measure_ladder,
    measure_small_worlds, measure_counts, measure_placing, measure_triangles, measure_detail,
    measure_bandwidth, measure_threads, measure_serial_share, measure_memory, measure_ticks, measure_features,
    measure_hosting, measure_queries, measure_nav_bakes, measure_nav_crowds, measure_evacuation;

// It runs `ticks` after the warm-up, whatever the scenario's duration.
inline Entry warmed(std::string name, tools::Scenario scenario, std::uint64_t warm_up_ticks,
                    std::uint64_t ticks, Rung rung = tuned_rung()) {
  scenario.duration = static_cast<double>(warm_up_ticks + ticks) / scenario.tick_rate;
  return {std::move(name), std::move(scenario), std::move(rung), warm_up_ticks};
}

// The ladder's first crowd, which passes through itself, then the plaza's walkers. Their names are Markdown.
inline std::vector<Entry> both_kinds(Brief& brief, std::size_t full_count) {
  const std::size_t count = brief.sized(full_count);
  Subject& first = brief.subjects[0];
  return {{markdown_text(first.name()) + ", " + count_text(count), first.with(count), {}},
          {"collide-walk, " + count_text(count), plaza("collide-walk", count), {}}};
}

// For entries of one scenario. A faster wrong answer is no figure, so ours must all end in the same state.
inline std::vector<Outcome> take_checked_turns(const std::vector<Entry>& entries, std::uint64_t turns) {
  std::vector<Outcome> runs = take_turns(entries, turns);
  if (std::ostringstream faults; !hashes_agree(runs, faults)) throw std::runtime_error(faults.str());
  return runs;
}

inline double over(const Outcome& run, const Outcome& other) { return run.nanoseconds / other.nanoseconds; }

// A time, with the work that was done in it: "412 (463 cm/s, 97%)".
inline std::string time_text(const Outcome& run) {
  return figure_text(run.nanoseconds) + " (" + std::to_string(std::lround(run.speed)) + " cm/s, " +
         std::to_string(std::lround(100 * run.grounded)) + "%)";
}

}  // namespace throng::bench
